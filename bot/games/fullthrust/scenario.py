"""A scenario file, and the opening position that it describes."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from bot.core.files import Name, Section, require_unique, validate
from bot.core.scenarios import MOST_SIDES, ScenarioFile, UnitEntry
from bot.core.text import escape
from bot.games.fullthrust.designs import Design, DesignName
from bot.games.fullthrust.fleets.limits import MOST_UNITS, too_big
from bot.games.fullthrust.fleets.models import DesignLibrary, FleetShip, ShipClass
from bot.games.fullthrust.fleets.placing import place_ship
from bot.games.fullthrust.fleets.wear import Wear
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.rules.setup import apply_options
from bot.games.fullthrust.state import Battle, Sealed, Side, Table

Coordinate = Annotated[float, Field(ge=-10_000, le=10_000)]
Length = Annotated[float, Field(gt=0, le=10_000)]


class ShipEntry(Wear, UnitEntry):
    design: Name
    at: tuple[Coordinate, Coordinate]
    course: int = Field(ge=1, le=12)
    velocity: int = Field(default=0, ge=0, le=200)


class SideEntry(Section):
    name: Name = Field(min_length=1, max_length=20)
    ships: list[ShipEntry] = Field(min_length=1, max_length=MOST_UNITS)


class Scenario(ScenarioFile):
    table: tuple[Length, Length] | None = None
    options: Options = Options()
    designs: dict[DesignName, Design]
    sides: list[SideEntry] = Field(min_length=2, max_length=MOST_SIDES)

    def design_of(self, entry: ShipEntry) -> Design:
        for name, design in self.designs.items():
            if name.casefold() == entry.design.casefold():
                return design
        raise ValueError(f"{entry.tag} has the design '{entry.design}', but the designs are: {', '.join(self.designs)}")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        ships = [ship for side in self.sides for ship in side.ships]
        require_unique(side=[side.name for side in self.sides], tag=[ship.tag for ship in ships], design=self.designs)
        if why := too_big([self.design_of(ship) for ship in ships]):
            raise ValueError(why)
        for ship in ships:
            try:
                ship.check(self.design_of(ship))
            except ValueError as error:
                raise ValueError(f"{ship.tag}: {error}") from None
            if self.table and not all(0 <= at <= edge for at, edge in zip(ship.at, self.table, strict=True)):
                raise ValueError(
                    f"{ship.tag} starts off the table, which runs from 0,0 to {self.table[0]:g},{self.table[1]:g}"
                )
        return self


def set_up(data: Mapping[str, Any]) -> tuple[Battle, list[str]]:
    """The battle that a scenario file describes, and notes on anything in it that may surprise."""
    scenario = validate(Scenario, data)
    table = Table(
        name=scenario.name,
        last_turn=scenario.turns,
        size=scenario.table,
        options=scenario.options,
        sides={},
        ships={},
        groups={},
    )
    tags = [ship.tag for side in scenario.sides for ship in side.ships]
    classes = {name.casefold(): ShipClass(name=name, design=design) for name, design in scenario.designs.items()}
    library = DesignLibrary(classes=list(classes.values()))
    for side in scenario.sides:
        letter = next(letter for letter in _letters(side.name) if _is_free(table, tags, letter))
        table.sides[side.name] = Side(name=side.name, letter=letter)
        for entry in side.ships:
            ship_class = classes[entry.design.casefold()]
            fleet_ship = FleetShip(tag=entry.tag, name=entry.name, ship_class=ship_class, wear=entry.wear)
            library.record(fleet_ship)
            place_ship(table, fleet_ship, side.name, entry.at, entry.course, entry.velocity)
    apply_options(table)
    battle = Battle(table=table, sealed={side: Sealed() for side in table.sides}, library=library)
    return battle, scenario.notes() + _design_notes(scenario)


def _design_notes(scenario: Scenario) -> list[str]:
    notes = [
        f"The {escape(name)} design carries {design.mass_used} mass of parts on a mass of {design.mass}."
        for name, design in scenario.designs.items()
        if design.mass_used > design.mass
    ]
    notes += [
        f"The {escape(name)} design flies without: {'; '.join(map(escape, design.unsupported))}."
        for name, design in scenario.designs.items()
        if design.unsupported
    ]
    return notes


def _letters(name: str) -> Iterator[str]:
    """Letters to start a side's group tags, best first. Its initial leads, so that Red flies RF1 and RS1."""
    letters = re.sub("[^A-Z]", "", name.upper())
    yield from (letters[:size] for size in (1, 2, 3) if len(letters) >= size)
    yield from ("X" * size for size in count(1))


def _is_free(table: Table, tags: list[str], letter: str) -> bool:
    """Whether no other side has this letter, and no ship's tag could be taken for one of its groups or markers."""
    taken = any(side.letter == letter for side in table.sides.values())
    return not taken and not any(re.fullmatch(rf"{letter}[FSMP]\d+", tag) for tag in tags)
