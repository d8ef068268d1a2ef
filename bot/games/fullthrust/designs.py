"""Ship designs as our files write them, with their mass and points by the Fleet Book system."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, model_validator

from bot.core.files import Name, Section
from bot.core.text import count
from bot.games.fullthrust.fleets.costs import mass_of, points_of, share
from bot.games.fullthrust.fleets.fittings import ORGANS, PATTERNS, Fitting, read_fitting
from bot.games.fullthrust.fleets.flights import Flight, read_flight
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units.ships import hull_rows

MOST_SYSTEMS = 300
MOST_LAYERS = 8
_LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
Race = Literal["human", "kravak", "phalon", "savasku"]
Layer = Annotated[int, Field(ge=0, le=200)]
DesignName = Annotated[Name, Field(min_length=1, max_length=40)]


def _layers(armour: Any) -> Any:
    return armour if isinstance(armour, list) else [armour] if armour != 0 else []


class Design(Section):
    race: Annotated[Race, BeforeValidator(lambda race: re.sub(r"[\s'’-]", "", str(race).lower()))] = "human"
    mass: int = Field(ge=1, le=2000)
    hull: int = Field(ge=1, le=1000)
    # Outermost first.
    armour: Annotated[list[Layer], Field(max_length=MOST_LAYERS), BeforeValidator(_layers)] = []
    thrust: int | None = Field(default=None, ge=0, le=16)
    advanced: bool | None = None  # None follows its race
    power: int = Field(default=0, ge=0, le=1000)
    ftl: bool = False
    merchant: bool = False
    systems: list[Annotated[Fitting, PlainValidator(lambda text: read_fitting(str(text))), PlainSerializer(str)]] = []
    fighters: list[Annotated[Flight, PlainValidator(lambda text: read_flight(str(text))), PlainSerializer(str)]] = []
    unsupported: list[Annotated[Name, Field(max_length=100)]] = Field(default=[], max_length=MOST_SYSTEMS)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if sum(fitting.number for fitting in self.systems) > MOST_SYSTEMS:
            raise ValueError(f"a design may have up to {MOST_SYSTEMS} systems")
        if self.alive:
            self._check_organs()
        elif self.power or any(fitting.name in ORGANS for fitting in self.systems):
            raise ValueError(f"only a ship whose race is savasku has power, {', '.join(ORGANS)}")
        elif self.thrust is None:
            raise ValueError("its thrust is missing")
        if len(self.fighters) > self.count("hangar"):
            groups, hangars = count(len(self.fighters), "fighter group"), count(self.count("hangar"), "hangar")
            raise ValueError(f"it has {groups} and {hangars}")
        if self.count("salvo") and not self.count("magazine"):
            raise ValueError("a salvo launcher needs a magazine, such as 'magazine 3' for three loads")
        return self

    def _check_organs(self) -> None:
        if not self.power or self.thrust:
            raise ValueError("a Sa'Vasku ship has power in place of thrust")
        if self.fighters:
            raise ValueError("a Sa'Vasku ship starts with no fighters, and grows its drones in play")
        for fitting in self.systems:
            if fitting.name not in (*ORGANS, "hold"):
                raise ValueError(f"a Sa'Vasku ship has no {fitting.name}. Its organs are: {', '.join(ORGANS)}")

    def count(self, name: str) -> int:
        return sum(fitting.number for fitting in self.systems if fitting.name == name)

    @property
    def alive(self) -> bool:
        return self.race == "savasku"

    @property
    def advanced_drive(self) -> bool:
        return self.alive or (self.race == "kravak" if self.advanced is None else self.advanced)

    @property
    def rows(self) -> list[int]:
        return hull_rows(self.hull)

    @property
    def generators(self) -> list[int]:
        """One for each hull row, with the weaker ones on top."""
        return [(self.power + row) // 4 for row in range(4)] if self.alive else []

    @property
    def crew(self) -> int:
        return 0 if self.alive else math.ceil(self.mass / (50 if self.merchant else 20))

    @property
    def _drive_mass(self) -> int:
        return share(self.mass, 10 if self.alive else 5 * (self.thrust or 0))

    def mounts(self) -> Iterator[tuple[str, Fitting, int]]:
        """The label, fitting and mass of each system, one by one."""
        seen: Counter[str] = Counter()
        for fitting in self.systems:
            for _ in range(fitting.number):
                earlier = seen[fitting.family]
                yield f"{fitting.family}-{_LETTERS[earlier]}", fitting, mass_of(fitting, self.mass, earlier)
                seen[fitting.family] += 1

    def _parts(self) -> list[tuple[int, int]]:
        """The mass and points of each part."""
        frame = self.hull + self.power + share(self.mass, 10 * self.ftl)
        drive = self._drive_mass * (3 if self.advanced_drive and not self.alive else 2)
        shell = [(boxes, 2 * layer * boxes) for layer, boxes in enumerate(reversed(self.armour), 1)]
        fittings = [(mass, points_of(fitting, mass)) for _, fitting, mass in self.mounts()]
        return [(frame, 2 * frame), (self._drive_mass, drive), *shell, *fittings]

    @property
    def mass_used(self) -> int:
        return sum(mass for mass, _ in self._parts())

    @property
    def points(self) -> int:
        """Fighters are extra."""
        return self.mass + sum(points for _, points in self._parts())

    def fit_out(self) -> list[System]:
        """A launcher draws on the next magazine listed, or failing that the last."""
        steps = 2 if self.alive else min(2, self.thrust or 0)
        systems = [System(label="drive", kind="drive", steps=steps, mass=self._drive_mass)] if steps else []
        systems += [System(label="ftl", kind="ftl", mass=share(self.mass, 10))] if self.ftl else []
        systems += [
            System(
                label=label,
                kind=PATTERNS[fitting.name].kind,
                rating=fitting.rating,
                arcs=fitting.arcs,
                mass=mass,
                loads=fitting.loads,
                extended=fitting.extended,
                magazine=label if fitting.name == "rack" else None,
            )
            for label, fitting, mass in self.mounts()
        ]
        for place, system in enumerate(systems):
            if system.kind == "salvo":
                candidates = systems[place:] + systems[place::-1]
                system.magazine = next(other.label for other in candidates if other.kind == "magazine")
        return systems
