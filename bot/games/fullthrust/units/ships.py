"""A ship, and the state of its hull, armour and power."""

import math
from collections.abc import Container, Iterable
from itertools import accumulate
from typing import Any, Literal

from pydantic import BaseModel, Field
from pydantic.dataclasses import dataclass

from bot.core.pictures import Point
from bot.games.fullthrust.races import CREWED, LIVING, Traits
from bot.games.fullthrust.registry import BARRING, CONDITIONS, DRIVES, FIRE_CONTROLS, SCREENS
from bot.games.fullthrust.units.conditions import Activity, Condition
from bot.games.fullthrust.units.systems import System

BEST_SCREEN = 2  # further generators are spares
MOST_THRUST = 20  # however much power a Sa'Vasku ship has


def hull_rows(hull: int) -> list[int]:
    """Four rows, as equal as possible, with the longer ones on top."""
    each, spare = divmod(hull, 4)
    return [each + 1 if row < spare else each for row in range(4)]


class Power(BaseModel):
    """A Sa'Vasku ship's pools for the turn."""

    move: int = 0
    attack: int = 0
    defence: int = 0
    repair: int = 0

    @property
    def total(self) -> int:
        return self.move + self.attack + self.defence + self.repair


@dataclass(slots=True, kw_only=True)
class Ship:
    tag: str
    name: str
    side: str
    design: str
    mass: int
    points: int
    hull: int
    shell: list[int] = Field(default_factory=list)  # armour boxes by layer, outermost first
    rated_thrust: int
    advanced: bool = False  # its drive can turn with all its thrust
    generators: list[int] = Field(default_factory=list)  # a Sa'Vasku ship's, one for each hull row
    # A game that was stored without traits had generators on its living ships alone.
    traits: Traits = Field(default_factory=lambda ship: LIVING if ship["generators"] else CREWED)
    crew: int
    systems: list[System]
    at: Point
    course: int  # its facing
    drift: float | None = None  # the direction of its velocity, under vector movement
    velocity: int
    status: Literal["flying", "destroyed", "withdrawn"] = "flying"
    hull_lost: int = 0
    consumed: int = 0  # biomass spent, from the far end of the hull
    shell_lost: list[int] = Field(default_factory=list)
    wake: list[Point] = Field(default_factory=list)
    rolled: bool = False
    jump_turn: int | None = None  # when it jumps out of the battle
    adrift_until: int | None = None  # the last turn for which it is out of control
    air_until: int | None = None  # the turn at whose end its life support fails
    rebuilds: int = 0  # times that the GM has given back a lost hull row, whose check then needs new dice
    will_leave: str | None = Field(default=None, exclude=True)  # how it goes, in a preview in which it has gone
    # These last for a turn.
    power: Power = Field(default_factory=Power)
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
        """The power that it generates. A generator is lost when damage finishes its row."""
        return sum(self.generators[self.rows_lost :])

    def barred_from(self, activity: Activity) -> Condition | None:
        """The condition that keeps it from doing that, if any does."""
        for condition in BARRING[activity]:
            if condition.holds(self):
                return condition
        return None

    @property
    def conditions(self) -> list[Condition]:
        return [condition for condition in CONDITIONS if condition.holds(self)]

    def departure(self, turn: int) -> str:
        """How it leaves the battle half-way through that turn's move, if it does. The words follow "leaves"."""
        ways = (condition.departure(self, turn) for condition in self.conditions if condition.departure)
        return next(filter(None, ways), "")

    @property
    def can_attack(self) -> bool:
        for system in self.systems:
            if system.kind in FIRE_CONTROLS and system.working:
                return not self.barred_from("attack")
        return False

    @property
    def rows(self) -> list[int]:
        return hull_rows(self.hull)

    @property
    def crew_boxes(self) -> list[int]:
        gap = math.ceil(self.hull / max(1, self.crew))
        return [min(gap * factor, self.hull) for factor in range(1, self.crew + 1)]

    @property
    def parties(self) -> int:
        """The damage control parties that it has left. Each is lost with its hull box."""
        return sum(box > self.hull_lost for box in self.crew_boxes)

    @property
    def thrust(self) -> int:
        """The thrust that it has now. A hit halves the drive, and a second stops it. With power, it is bought."""
        hits = self.drive_hits
        if self.barred_from("thrust"):
            return 0
        if self.traits.uses_power:
            affordable = (thrust for thrust in range(MOST_THRUST, 0, -1) if self.thrust_cost(thrust) <= self.generated)
            return next(affordable, 0) if self.working(DRIVES) else 0
        return (self.rated_thrust, self.rated_thrust // 2, 0)[hits]

    @property
    def drive_hits(self) -> int:
        return next((system.hits for system in self.systems if system.kind in DRIVES), 0)

    def thrust_cost(self, thrust: int) -> int:
        """The power for that thrust: 2% of its mass a point, rounded half up, and doubled for a damaged drive."""
        if not thrust:
            return 0
        cost = max(1, (2 * thrust * self.mass + 50) // 100)
        return 2 * cost if self.drive_hits else cost

    @property
    def screen(self) -> int:
        """Its level of screen. On a ship that uses power, a screen works only if it is paid for."""
        for condition in CONDITIONS:
            if condition.screen and condition.holds(self):
                return condition.screen
        screens = self.working(SCREENS)
        if self.traits.uses_power:
            paid = sum(cost <= self.power.defence for cost in accumulate(screen.mass for screen in screens))
            return min(BEST_SCREEN, paid)
        return min(BEST_SCREEN, len(screens))

    @property
    def surface(self) -> list[System]:
        """The systems that fire can be aimed at (ATK-6)."""
        return [system for system in self.systems if system.spec.on_surface]

    def fitted(self, kinds: Container[str]) -> list[System]:
        return [system for system in self.systems if system.kind in kinds]

    def working(self, kinds: Container[str]) -> list[System]:
        return [each for each in self.systems if each.kind in kinds and each.hits < each.steps and not each.spent]

    def system(self, label: str) -> System:
        return next(system for system in self.systems if system.label == label)

    def mend(self, system: System) -> None:
        """Repair one hit on a system."""
        system.hits -= 1
        system.spec.mended(self, system)

    def named(self, name: str) -> list[System]:
        return [system for system in self.systems if system.goes_by(name)]


def bare_ship(thrust: int, velocity: int, systems: Iterable[System] = ()) -> Ship:
    """A ship at the origin with only these systems, to ask the rules about."""
    names: dict[str, Any] = dict.fromkeys(("tag", "name", "side", "design"), "")
    sizes: dict[str, Any] = dict.fromkeys(("mass", "points", "hull", "crew"), 1)
    return Ship(**names, **sizes, rated_thrust=thrust, systems=list(systems), at=(0, 0), course=12, velocity=velocity)
