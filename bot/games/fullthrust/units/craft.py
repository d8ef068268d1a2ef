"""Fighter groups and ordnance markers."""

from typing import ClassVar, Literal

from pydantic import BaseModel, Field
from pydantic.dataclasses import dataclass

from bot.core.pictures import Point
from bot.games.fullthrust.units.stores import TORPEDO_FIGHTERS_STORE, Warhead

Role = Literal["standard", "interceptor", "attack", "torpedo"]
MarkerType = Literal["salvo", "missile", "bolt"]
Quality = Literal["average", "ace", "turkey"]
ROLE_POINTS: dict[Role, int] = {"standard": 3, "interceptor": 3, "attack": 4, "torpedo": 6}  # for each fighter
PILOT_BONUS: dict[Quality, int] = {"average": 0, "ace": 1, "turkey": -1}  # to initiative and morale
GROUP_SIZE = 6
SALVO_SIZE = 6


class Attack(BaseModel):
    """A group's attack, once it has been declared and revealed."""

    target: str
    manner: Literal["ranged", "close", "dogfight"]
    system: str | None = None
    store: str | None = None  # the ordnance that it uses, in place of a standard attack
    ace: bool = False  # only the ace aims at the system


@dataclass(slots=True, kw_only=True)
class Group:
    tag: str
    name: ClassVar[str] = ""
    side: str
    role: Role = "standard"
    fast: bool = False
    heavy: bool = False
    long_range: bool = False
    kinetic: bool = False
    quality: Quality = "average"
    load: dict[str, int] = Field(default_factory=dict)  # the ordnance factors in its racks when it is armed, by store
    used: dict[str, int] = Field(default_factory=dict)  # those that it has fired
    rack_points: int = 0  # for each fighter
    strength: int = GROUP_SIZE
    status: Literal["aboard", "flying", "destroyed", "withdrawn"] = "aboard"
    carrier: str  # where it is stowed, or last was
    hangar: str
    ready_turn: int | None = 1  # when it may launch; None is never
    factors: int | None = None  # attacks left; None is unlimited (ATK-10)
    at: Point = (0, 0)
    heading: float = 0
    velocity: float = 0
    wake: list[Point] = Field(default_factory=list)
    charge: str | None = None
    dogfight: str | None = None  # shared by all the groups in one
    skirmish: bool = False  # its dogfight ends with the turn (INT-5)
    foes: list[str] = Field(default_factory=list)  # those it has picked out in a furball
    part_of: str | None = None  # the group that it was split from (INT-7)
    attack: Attack | None = None
    intercepted: bool = False  # it has made an interception this turn
    fired: bool = False
    spent_factor: bool = False  # it has made a standard attack this turn
    failures: int = 0  # morale rolls failed in a row

    @property
    def thrust(self) -> int:
        return 18 if self.fast else 12

    @property
    def arrival_heading(self) -> float | None:
        """The direction in which it flew to where it is; None if it was placed there."""
        return self.heading if self.wake or self.dogfight else None

    @property
    def defence(self) -> int:
        """Its own defence level, which only heavy fighters have (DEF-1)."""
        return int(self.heavy)

    @property
    def exhausted(self) -> bool:
        return self.factors == 0

    @property
    def broken(self) -> bool:
        return self.failures >= (2 if self.quality == "turkey" else 3)

    @property
    def stores(self) -> dict[str, int]:
        """The ordnance factors that it has left."""
        load = dict(self.load)
        if self.role == "torpedo":
            load[TORPEDO_FIGHTERS_STORE] = load.get(TORPEDO_FIGHTERS_STORE, 0) + 1
        return {store: left for store, factors in load.items() if (left := factors - self.used.get(store, 0)) > 0}

    @property
    def points_each(self) -> int:
        points = ROLE_POINTS[self.role] + self.rack_points
        if self.fast:
            points += 1
        if self.long_range:
            points += 1
        if self.heavy:
            points += 2
        return points

    @property
    def type(self) -> str:
        traits = {"fast": self.fast, "heavy": self.heavy, "long-range": self.long_range, "kinetic": self.kinetic}
        words = [word for word, has in traits.items() if has]
        if self.role != "standard" or not words:
            words.append(self.role)
        return " ".join(words)

    def spend(self, store: str | None = None) -> None:
        """Record its one attack of the turn. Ordnance spends no attack factor (ORD-1)."""
        self.fired = True
        if store:
            self.used = self.used | {store: self.used.get(store, 0) + 1}
        else:
            self.spent_factor = True


@dataclass(slots=True, kw_only=True)
class Marker:
    """An ordnance marker: a salvo, a More Thrust missile or a plasma bolt."""

    tag: str
    name: ClassVar[str] = ""
    side: str
    type: MarkerType = "salvo"
    ship: str  # the ship or group that launched it
    at: Point
    size: int = SALVO_SIZE  # as launched
    strength: int = SALVO_SIZE  # not yet shot down
    warhead: Warhead = "standard"
    status: Literal["flying", "destroyed", "spent"] = "flying"
    target: str | None = None
    caught: list[str] = Field(default_factory=list)  # the ships in a bolt's radius
    course: int = 12  # a missile's
    last_turn: int = 0  # when a missile burns out
    wake: list[Point] = Field(default_factory=list)

    @property
    def arrival_heading(self) -> float | None:
        """The direction in which it flew to where it is; None if it was placed there."""
        return self.course * 30 if self.wake else None
