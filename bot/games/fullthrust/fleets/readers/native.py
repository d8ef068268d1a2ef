"""Our own fleet files, read and written."""

from collections.abc import Sequence
from typing import Any, Self

import tomli_w
from pydantic import Field, model_validator

from bot.core.errors import BadFile
from bot.core.files import Name, Section, validate
from bot.core.text import code
from bot.games.fullthrust.designs import Design, DesignName
from bot.games.fullthrust.fleets.limits import MOST_UNITS, TOO_MANY, too_big
from bot.games.fullthrust.fleets.models import FleetShip, ShipClass
from bot.games.fullthrust.fleets.readers.contents import MOST_DESIGNS, FileContents
from bot.games.fullthrust.fleets.wear import Wear
from bot.games.fullthrust.scenario import Scenario

GAME = "fullthrust"


class _Ship(Wear):
    design: Name
    name: Name = Field(default="", max_length=40)
    number: int = Field(default=1, ge=1, le=MOST_UNITS)


class _Fleet(Section):
    game: str = GAME
    name: Name = ""
    designs: dict[DesignName, Design] = Field(min_length=1, max_length=MOST_DESIGNS)
    ships: list[_Ship] = []

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        designs = {name.casefold(): design for name, design in self.designs.items()}
        if len(designs) < len(self.designs):
            raise ValueError("two designs have the same name")
        if sum(ship.number for ship in self.ships) > MOST_UNITS:
            raise ValueError(TOO_MANY)
        for ship in self.ships:
            if ship.design.casefold() not in designs:
                raise ValueError(f"a ship has the design '{ship.design}', but there are: {', '.join(self.designs)}")
        if why := too_big([designs[ship.design.casefold()] for ship in self.ships for _ in range(ship.number)]):
            raise ValueError(why)
        for place, ship in enumerate(self.ships, 1):
            try:
                ship.check(designs[ship.design.casefold()])
            except ValueError as error:
                raise ValueError(f"ship {place}, {ship.name or ship.design}: {error}") from None
        return self


def read(data: dict[str, Any]) -> FileContents:
    """Read a fleet or a scenario from its parsed TOML. A fleet with one design and no ships has one ship of it."""
    if (game := str(data.get("game", GAME))).strip().lower() != GAME:
        raise BadFile(f'The file is for {code(game, 40)}. A Full Thrust file has `game = "{GAME}"`.')
    file = validate(Scenario, data) if "sides" in data else validate(_Fleet, data)
    contents = FileContents("a scenario" if isinstance(file, Scenario) else "an Airboss fleet")
    filed = {
        name.casefold(): contents.add_class(ShipClass(name=name, design=each)) for name, each in file.designs.items()
    }
    if isinstance(file, Scenario):
        contents.scenario_ships = [
            FleetShip(tag=ship.tag, name=ship.name, ship_class=filed[ship.design.casefold()], wear=ship.wear)
            for side in file.sides
            for ship in side.ships
        ]
        return contents
    ships = file.ships or [_Ship(design=name) for name in file.designs if len(file.designs) == 1]
    contents.ships = [
        FleetShip(name=ship.name, ship_class=filed[ship.design.casefold()], wear=ship.wear)
        for ship in ships
        for _ in range(ship.number)
    ]
    return contents


def write(name: str, fleet_ships: Sequence[FleetShip]) -> str:
    """A fleet as TOML. Ships of one class with different load-outs are written as different designs."""
    contents = FileContents("")
    ships = [
        {"name": fleet_ship.name, "design": contents.add_class(fleet_ship.ship_class).name}
        | fleet_ship.wear.model_dump(exclude_defaults=True)
        for fleet_ship in fleet_ships
    ]
    designs = {each.name: each.design.model_dump(mode="json", exclude_defaults=True) for each in contents.classes}
    tables = [_toml({"game": GAME, "name": name, "designs": designs})]
    # Given the whole list, tomli-w would write short ships inline, and no `[[ships]]` could be added by hand.
    tables += [_toml({"ships": ship}).replace("[ships]", "[[ships]]", 1) for ship in ships]
    return "\n".join(tables)


def _toml(data: dict[str, Any]) -> str:
    """TOML with each list on one line, since players repair a ship by deleting a line."""
    return tomli_w.dumps(data, indent=0).replace("[\n", "[").replace(",\n]", "]").replace(",\n", ", ")
