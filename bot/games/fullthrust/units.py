"""Ships, fighter groups and ordnance markers: everything here is public."""

import math
from collections import Counter
from itertools import accumulate
from typing import Literal

from pydantic import BaseModel

from bot.core.pictures import Point
from bot.games.fullthrust.stores import TORPEDO_FIGHTERS_STORE, Warhead
from bot.games.fullthrust.systems import Kind, System

Role = Literal["standard", "interceptor", "attack", "torpedo"]
GROUP_SIZE = 6
SALVO_SIZE = 6
MOST_THRUST = 20  # however much power a Sa'Vasku ship has


class Power(BaseModel):
    """A Sa'Vasku ship's pools for the turn."""

    move: int = 0
    attack: int = 0
    defence: int = 0
    repair: int = 0

    @property
    def total(self) -> int:
        return self.move + self.attack + self.defence + self.repair


class Ship(BaseModel):
    tag: str
    name: str
    side: str
    design: str
    mass: int
    points: int
    hull: int
    shell: list[int] = []  # armour boxes by layer, outermost first
    rated_thrust: int
    advanced: bool = False  # its drive can turn with all its thrust
    generators: list[int] = []  # a Sa'Vasku ship's, one for each hull row
    crew: int
    systems: list[System]
    at: Point
    course: int  # its facing
    drift: float | None = None  # the direction of its velocity, under vector movement
    velocity: int
    status: Literal["flying", "destroyed", "withdrawn"] = "flying"
    hull_lost: int = 0
    consumed: int = 0  # biomass spent, from the far end of the hull
    shell_lost: list[int] = []
    wake: list[Point] = []
    rolled: bool = False
    jump_turn: int | None = None  # when it leaves by FTL
    adrift_until: int | None = None  # the last turn for which its bridge is out
    air_until: int | None = None  # the turn at whose end its life support fails
    # These last for a turn.
    power: Power = Power()
    shrouded: bool = False
    thrusted: bool = False
    aft_clear: bool = False  # it may fire aft
    recovered: int = 0  # groups landed
    activated: bool = False

    @property
    def armour(self) -> int:
        return sum(self.shell)

    @property
    def armour_lost(self) -> int:
        return sum(self.shell_lost)

    @property
    def layers(self) -> list[int]:
        """The boxes left in each layer of armour."""
        return [boxes - lost for boxes, lost in zip(self.shell, self.shell_lost or [0] * len(self.shell), strict=True)]

    @property
    def hull_left(self) -> int:
        return self.hull - self.hull_lost - self.consumed

    @property
    def rows_lost(self) -> int:
        return sum(self.hull_lost >= end for end in accumulate(self.rows))

    @property
    def generated(self) -> int:
        """A generator is lost when damage finishes its row."""
        return sum(self.generators[self.rows_lost :])

    @property
    def silent(self) -> bool:
        """It can fire nothing at all, not even point defence."""
        return self.shrouded or self.adrift_until is not None

    @property
    def can_attack(self) -> bool:
        return not self.silent and self.jump_turn is None and bool(self.working("fcs"))

    @property
    def rows(self) -> list[int]:
        """Four rows, as equal as possible, with the longer ones on top."""
        return [self.hull // 4 + (row < self.hull % 4) for row in range(4)]

    @property
    def crew_boxes(self) -> list[int]:
        gap = math.ceil(self.hull / max(1, self.crew))
        return [min(gap * factor, self.hull) for factor in range(1, self.crew + 1)]

    @property
    def parties(self) -> int:
        """A damage control party is lost with its box."""
        return sum(box > self.hull_lost for box in self.crew_boxes)

    @property
    def thrust(self) -> int:
        """One hit halves the drive, and a second stops it. A Sa'Vasku ship has what its power can buy."""
        hits = self.drive_hits
        if self.adrift_until is not None or self.jump_turn is not None:
            return 0
        if self.generators:
            affordable = (thrust for thrust in range(MOST_THRUST, 0, -1) if self.thrust_cost(thrust) <= self.generated)
            return next(affordable, 0) if self.working("drive") else 0
        return (self.rated_thrust, self.rated_thrust // 2, 0)[hits]

    @property
    def drive_hits(self) -> int:
        return next((system.hits for system in self.systems if system.kind == "drive"), 0)

    def thrust_cost(self, thrust: int) -> int:
        """In Sa'Vasku power: 2% of its mass a point, rounded half up, and doubled for a damaged drive."""
        return max(1, (2 * thrust * self.mass + 50) // 100) * (1 + bool(self.drive_hits)) if thrust else 0

    @property
    def screen(self) -> int:
        """A shroud is as good as screen 2. A screen node works only if it is paid for."""
        generators = self.working("screen")
        if self.generators:
            return min(2, sum(cost <= self.power.defence for cost in accumulate(node.mass for node in generators)))
        return 2 if self.shrouded else min(2, len(generators))

    @property
    def surface(self) -> list[System]:
        """What a needle or a close attack can aim at (ATK-6)."""
        return [system for system in self.systems if system.kind not in ("core", "leech")]

    def working(self, *kinds: Kind) -> list[System]:
        return [each for each in self.systems if each.kind in kinds and each.hits < each.steps and not each.spent]

    def system(self, label: str) -> System:
        return next(system for system in self.systems if system.label == label)

    def named(self, name: str) -> list[System]:
        return [system for system in self.systems if system.goes_by(name)]


class Attack(BaseModel):
    """A group's attack, once it has been declared and revealed."""

    target: str
    manner: Literal["ranged", "close", "dogfight"]
    system: str | None = None
    store: str | None = None  # the ordnance that it uses, in place of a standard attack
    ace: bool = False  # only the ace aims at the system


class Group(BaseModel):
    tag: str
    side: str
    role: Role = "standard"
    fast: bool = False
    heavy: bool = False
    long_range: bool = False
    kinetic: bool = False
    quality: Literal["average", "ace", "turkey"] = "average"
    load: dict[str, int] = {}  # the ordnance factors in its racks when it is armed, by store
    used: dict[str, int] = {}  # those that it has fired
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
    wake: list[Point] = []
    charge: str | None = None
    dogfight: str | None = None  # shared by all the groups in one
    skirmish: bool = False  # its dogfight ends with the turn (INT-5)
    foes: list[str] = []  # those it has picked out in a furball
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
    def defence(self) -> int:
        """Heavy fighters have a defence level of their own (DEF-1)."""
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
        load = Counter(self.load) + Counter({TORPEDO_FIGHTERS_STORE: int(self.role == "torpedo")})
        return dict(load - Counter(self.used)) if load else {}

    @property
    def points_each(self) -> int:
        role = {"attack": 4, "torpedo": 6}.get(self.role, 3)
        return role + self.fast + self.long_range + 2 * self.heavy + self.rack_points

    @property
    def type(self) -> str:
        traits = {"fast": self.fast, "heavy": self.heavy, "long-range": self.long_range, "kinetic": self.kinetic}
        words = [word for word, has in traits.items() if has]
        return " ".join(words if words and self.role == "standard" else [*words, self.role])

    def spend(self, store: str | None = None) -> None:
        """It makes its one attack of the turn. Ordnance spends no attack factor (ORD-1)."""
        self.fired = True
        if store:
            self.used = self.used | {store: self.used.get(store, 0) + 1}
        else:
            self.spent_factor = True


class Salvo(BaseModel):
    """An ordnance marker: a salvo, a More Thrust missile or a plasma bolt."""

    tag: str
    side: str
    type: Literal["salvo", "missile", "bolt"] = "salvo"
    ship: str  # the ship or group that launched it
    at: Point
    size: int = SALVO_SIZE  # as launched
    strength: int = SALVO_SIZE  # not yet shot down
    warhead: Warhead = "standard"
    status: Literal["flying", "destroyed", "spent"] = "flying"
    target: str | None = None
    caught: list[str] = []  # the ships in a bolt's radius
    course: int = 12  # a missile's
    last_turn: int = 0  # when a missile burns out
    wake: list[Point] = []


Unit = Ship | Group | Salvo
SmallCraft = Group | Salvo
