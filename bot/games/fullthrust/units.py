"""Ships, fighter groups and salvoes: everything here is public."""

import math
from typing import Literal

from pydantic import BaseModel

from bot.core.pictures import Point
from bot.games.fullthrust.geometry import ARCS, Arc

Kind = Literal[
    "drive", "ftl", "fcs", "adfc", "pds", "screen", "beam", "torpedo", "needle", "salvo", "magazine", "hangar", "hold"
]
Role = Literal["standard", "interceptor", "attack"]
GUNS: tuple[Kind, ...] = ("beam", "torpedo", "needle")
GROUP_SIZE = 6
SALVO_SIZE = 6


class System(BaseModel):
    label: str  # "beam2-a"
    kind: Kind
    rating: int = 1  # a weapon's class
    arcs: tuple[Arc, ...] = ARCS
    steps: int = 1  # the hits that put it out of action
    hits: int = 0
    wrecked: int = 0  # the hits that are beyond repair
    used: bool = False  # fired this turn, in either mode
    loads: int = 0  # in a magazine
    magazine: str | None = None  # the one that feeds a launcher

    @property
    def family(self) -> str:
        return self.label.partition("-")[0]

    @property
    def working(self) -> bool:
        return self.hits < self.steps

    def goes_by(self, name: str) -> bool:
        """Its label, its family such as "beam2", or its kind."""
        return name in (self.label, self.kind, self.family)


class Ship(BaseModel):
    tag: str
    name: str
    side: str
    design: str
    mass: int
    points: int
    hull: int
    armour: int
    rated_thrust: int
    crew: int
    systems: list[System]
    at: Point
    course: int
    velocity: int
    status: Literal["flying", "destroyed", "withdrawn"] = "flying"
    hull_lost: int = 0
    armour_lost: int = 0
    wake: list[Point] = []
    thrusted: bool = False
    recovered: int = 0  # groups landed this turn
    activated: bool = False

    @property
    def rows(self) -> list[int]:
        """Four rows, as equal as possible, with the longer ones on top."""
        return [self.hull // 4 + (row < self.hull % 4) for row in range(4)]

    @property
    def crew_boxes(self) -> list[int]:
        gap = math.ceil(self.hull / self.crew)
        return [min(gap * factor, self.hull) for factor in range(1, self.crew + 1)]

    @property
    def parties(self) -> int:
        """A damage control party is lost with its box."""
        return sum(box > self.hull_lost for box in self.crew_boxes)

    @property
    def thrust(self) -> int:
        """One hit halves the drive, and a second stops it."""
        hits = next((system.hits for system in self.systems if system.kind == "drive"), 0)
        return (self.rated_thrust, self.rated_thrust // 2, 0)[hits]

    @property
    def screen(self) -> int:
        return min(2, len(self.working("screen")))

    def working(self, *kinds: Kind) -> list[System]:
        return [system for system in self.systems if system.kind in kinds and system.hits < system.steps]

    def system(self, label: str) -> System:
        return next(system for system in self.systems if system.label == label)

    def named(self, name: str) -> list[System]:
        return [system for system in self.systems if system.goes_by(name)]


class Attack(BaseModel):
    """A group's attack, once it has been declared and revealed."""

    target: str
    manner: Literal["ranged", "close", "dogfight"]
    system: str | None = None


class Group(BaseModel):
    tag: str
    side: str
    role: Role = "standard"
    fast: bool = False
    heavy: bool = False
    long_range: bool = False
    kinetic: bool = False
    strength: int = GROUP_SIZE
    status: Literal["aboard", "flying", "destroyed", "withdrawn"] = "aboard"
    carrier: str  # where it is stowed, or last was
    hangar: str
    ready_turn: int | None = 1  # when it may launch; None is never
    factors: int | None = None  # attacks left; None is unlimited (ATK-10)
    at: Point = (0, 0)
    heading: float = 0
    velocity: float = 0
    wake: list[Point] = []
    charge: str | None = None
    dogfight: str | None = None  # shared by all the groups in one
    skirmish: bool = False  # its dogfight ends with the turn (INT-5)
    foes: list[str] = []  # those it has picked out in a furball
    part_of: str | None = None  # the group that it was split from (INT-7)
    attack: Attack | None = None
    intercepted: bool = False  # it has made an interception this turn
    fired: bool = False

    @property
    def thrust(self) -> int:
        return 18 if self.fast else 12

    @property
    def defence(self) -> int:
        """Heavy fighters have a defence level of their own (DEF-1)."""
        return int(self.heavy)

    @property
    def exhausted(self) -> bool:
        return self.factors == 0

    @property
    def points_each(self) -> int:
        return 3 + (self.role == "attack") + self.fast + self.long_range + 2 * self.heavy

    @property
    def type(self) -> str:
        traits = {"fast": self.fast, "heavy": self.heavy, "long-range": self.long_range, "kinetic": self.kinetic}
        words = [word for word, has in traits.items() if has]
        return " ".join(words if words and self.role == "standard" else [*words, self.role])


class Salvo(BaseModel):
    tag: str
    side: str
    ship: str
    at: Point
    strength: int = SALVO_SIZE  # missiles not yet shot down
    status: Literal["flying", "destroyed", "spent"] = "flying"
    target: str | None = None


Unit = Ship | Group | Salvo
SmallCraft = Group | Salvo
