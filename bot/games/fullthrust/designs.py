"""Ship designs as our files write them, with their mass and points by the Fleet Book system."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import product
from string import ascii_lowercase
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, model_validator

from bot.core.files import Name, Section
from bot.core.text import count
from bot.games.fullthrust.fleets.entries import SystemEntry, read_entry, share
from bot.games.fullthrust.fleets.fighter_loadouts import FighterLoadout, read_fighter_loadout
from bot.games.fullthrust.races import RACES, Traits
from bot.games.fullthrust.registry import HANGARS, names_of
from bot.games.fullthrust.units.ships import hull_rows
from bot.games.fullthrust.units.systems import System

MOST_SYSTEMS = 300
MOST_LAYERS = 8
_LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
Layer = Annotated[int, Field(ge=0, le=200)]
DesignName = Annotated[Name, Field(min_length=1, max_length=40)]


def _layers(armour: Any) -> Any:
    """Armour as a list of layers, from a list or a single number."""
    if isinstance(armour, list):
        return armour
    return [] if armour == 0 else [armour]


def _race(typed: Any) -> str:
    name = re.sub(r"[\s'’-]", "", str(typed).lower())
    if name not in RACES:
        raise ValueError(f"the races are {', '.join(RACES)}")
    return name


def _organs() -> str:
    """The names of the systems that only living ships have."""
    return ", ".join(names_of(lambda spec: not spec.on_crewed_ships))


class Design(Section):
    """A ship's design, which its mass, points and systems are worked out from."""

    race: Annotated[str, BeforeValidator(_race)] = "human"
    mass: int = Field(ge=1, le=2000)
    hull: int = Field(ge=1, le=1000)
    # Outermost first.
    armour: Annotated[list[Layer], Field(max_length=MOST_LAYERS), BeforeValidator(_layers)] = []
    thrust: int | None = Field(default=None, ge=0, le=16)
    advanced: bool | None = None  # None follows its race
    power: int = Field(default=0, ge=0, le=1000)
    ftl: bool = False
    merchant: bool = False
    systems: list[Annotated[SystemEntry, PlainValidator(lambda text: read_entry(str(text))), PlainSerializer(str)]] = []
    fighters: list[
        Annotated[FighterLoadout, PlainValidator(lambda text: read_fighter_loadout(str(text))), PlainSerializer(str)]
    ] = []
    unsupported: list[Annotated[Name, Field(max_length=100)]] = Field(default=[], max_length=MOST_SYSTEMS)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if sum(entry.number for entry in self.systems) > MOST_SYSTEMS:
            raise ValueError(f"a design may have up to {MOST_SYSTEMS} systems")
        if self.traits.has_biomass:
            self._check_organs()
        elif self.power or any(not entry.spec.on_crewed_ships for entry in self.systems):
            raise ValueError(f"only a ship whose race is savasku has power, {_organs()}")
        elif self.thrust is None:
            raise ValueError("its thrust is missing")
        if len(self.fighters) > self.count(HANGARS):
            groups, hangars = count(len(self.fighters), "fighter group"), count(self.count(HANGARS), "hangar")
            raise ValueError(f"it has {groups} and {hangars}")
        for entry in self.systems:
            if entry.number:
                entry.spec.check_design(self)
        return self

    def _check_organs(self) -> None:
        if not self.power or self.thrust:
            raise ValueError("a Sa'Vasku ship has power in place of thrust")
        if self.fighters:
            raise ValueError("a Sa'Vasku ship starts with no fighters, and grows its drones in play")
        for entry in self.systems:
            if not entry.spec.on_living_ships:
                raise ValueError(f"a Sa'Vasku ship has no {entry.name}. Its organs are: {_organs()}")

    def count(self, kinds: Container[str]) -> int:
        """How many systems it has of these kinds."""
        return sum(entry.number for entry in self.systems if entry.spec.kind in kinds)

    @property
    def traits(self) -> Traits:
        return RACES[self.race].traits

    @property
    def kinetic_fighters(self) -> bool:
        return RACES[self.race].kinetic_fighters

    @property
    def advanced_drive(self) -> bool:
        if self.advanced is None or self.traits.uses_power:
            return RACES[self.race].advanced_drive
        return self.advanced

    @property
    def rows(self) -> list[int]:
        return hull_rows(self.hull)

    @property
    def generators(self) -> list[int]:
        """The power of each generator. There is one for each hull row, with the weaker ones on top."""
        return [(self.power + row) // 4 for row in range(4)] if self.traits.uses_power else []

    @property
    def crew(self) -> int:
        return 0 if self.traits.has_biomass else math.ceil(self.mass / (50 if self.merchant else 20))

    @property
    def _drive_mass(self) -> int:
        return share(self.mass, 10 if self.traits.uses_power else 5 * (self.thrust or 0))

    @property
    def _ftl_mass(self) -> int:
        return share(self.mass, 10) if self.ftl else 0

    def mounts(self) -> Iterator[tuple[str, SystemEntry, int]]:
        """The label, entry and mass of each system, one by one."""
        seen: Counter[str] = Counter()
        for entry in self.systems:
            for _ in range(entry.number):
                earlier = seen[entry.family]
                yield f"{entry.family}-{_LETTERS[earlier]}", entry, entry.spec.mass_of(entry, self.mass, earlier)
                seen[entry.family] += 1

    def _parts(self) -> list[tuple[int, int]]:
        """The mass and points of each part."""
        frame = self.hull + self.power + self._ftl_mass
        drive = self._drive_mass * (3 if self.advanced_drive and not self.traits.uses_power else 2)
        shell = [(boxes, 2 * layer * boxes) for layer, boxes in enumerate(reversed(self.armour), 1)]
        systems = [(mass, mass * entry.spec.points_per_mass) for _, entry, mass in self.mounts()]
        return [(frame, 2 * frame), (self._drive_mass, drive), *shell, *systems]

    @property
    def mass_used(self) -> int:
        return sum(mass for mass, _ in self._parts())

    @property
    def points(self) -> int:
        """The cost of the ship, without its fighters."""
        return self.mass + sum(points for _, points in self._parts())

    def fit_out(self) -> list[System]:
        """The systems of a new ship."""
        steps = 2 if self.traits.uses_power else min(2, self.thrust or 0)
        systems = [System(label="drive", kind="drive", steps=steps, mass=self._drive_mass)] if steps else []
        systems += [System(label="ftl", kind="ftl", mass=self._ftl_mass)] if self.ftl else []
        systems += [
            System(
                label=label,
                kind=entry.spec.kind,
                rating=entry.rating,
                arcs=entry.arcs,
                mass=mass,
                loads=entry.loads,
                extended=entry.extended,
            )
            for label, entry, mass in self.mounts()
        ]
        for system in systems:
            system.spec.connect(system, systems)
        return systems
