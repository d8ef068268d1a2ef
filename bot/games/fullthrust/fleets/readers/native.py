"""Our own fleet files, read and written."""

from collections.abc import Sequence
from typing import Any, Self

import tomli_w
from pydantic import Field, model_validator

from bot.core.errors import BadFile
from bot.core.files import Name, Section, validate
from bot.core.text import code
from bot.games.fullthrust.designs import Design, DesignName
from bot.games.fullthrust.fleets.launching import MOST_UNITS, TOO_MANY, too_big
from bot.games.fullthrust.fleets.muster import Berth, Blueprint
from bot.games.fullthrust.fleets.readers.reading import MOST_DESIGNS, Reading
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


def read(data: dict[str, Any]) -> Reading:
    if (game := str(data.get("game", GAME))).strip().lower() != GAME:
        raise BadFile(f'The file is for {code(game, 40)}. A Full Thrust file has `game = "{GAME}"`.')
    file = validate(Scenario, data) if "sides" in data else validate(_Fleet, data)
    reading = Reading("a scenario" if isinstance(file, Scenario) else "an Airboss fleet")
    filed = {name.casefold(): reading.file(Blueprint(name=name, design=each)) for name, each in file.designs.items()}
    if isinstance(file, Scenario):
        reading.placed = [
            Berth(tag=ship.tag, name=ship.name, blueprint=filed[ship.design.casefold()], wear=ship.wear)
            for side in file.sides
            for ship in side.ships
        ]
        return reading
    ships = file.ships or [_Ship(design=name) for name in file.designs if len(file.designs) == 1]
    reading.ships = [
        Berth(name=ship.name, blueprint=filed[ship.design.casefold()], wear=ship.wear)
        for ship in ships
        for _ in range(ship.number)
    ]
    return reading


def write(name: str, berths: Sequence[Berth]) -> str:
    """A fleet as TOML. Ships of one class with different load-outs are written as different designs."""
    reading = Reading("")
    ships = [
        {"name": berth.name, "design": reading.file(berth.blueprint).name}
        | berth.wear.model_dump(exclude_defaults=True)
        for berth in berths
    ]
    designs = {each.name: each.design.model_dump(mode="json", exclude_defaults=True) for each in reading.blueprints}
    tables = [_toml({"game": GAME, "name": name, "designs": designs})]
    # Given the whole list, tomli-w would write short ships inline, and no `[[ships]]` could be added by hand.
    tables += [_toml({"ships": ship}).replace("[ships]", "[[ships]]", 1) for ship in ships]
    return "\n".join(tables)


def _toml(data: dict[str, Any]) -> str:
    """TOML with each list on one line, since players repair a ship by deleting a line."""
    return tomli_w.dumps(data, indent=0).replace("[\n", "[").replace(",\n]", "]").replace(",\n", ", ")
