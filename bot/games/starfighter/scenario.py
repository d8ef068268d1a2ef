"""A scenario file, and the opening position that it describes."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from bot.core.files import Name, Section, require_unique, validate
from bot.core.hexes import Facing
from bot.core.scenarios import MOST_SIDES, ScenarioFile, Turns, UnitEntry
from bot.games.starfighter.options import Options
from bot.games.starfighter.rules.stars import choose_stars, one_player_a_side
from bot.games.starfighter.state import Craft, Edge, Table

MOST_CRAFT = 60
MOST = {"hull": 20, "cannon": 10, "engine": 3}
_Upper = BeforeValidator(lambda text: str(text).strip().upper())
Size = Annotated[int, Field(ge=4, le=99)]


class CraftEntry(UnitEntry):
    at: tuple[int, int]
    facing: Annotated[Facing, _Upper]
    star: bool | None = None
    hull: int = Field(default=3, ge=1, le=MOST["hull"])
    cannon: int = Field(default=2, ge=0, le=MOST["cannon"])
    engine: int = Field(default=2, ge=1, le=MOST["engine"])
    escape: Annotated[Edge, _Upper] | None = None
    wave: int = Field(default=1, ge=1, le=20)


class SideEntry(Section):
    name: Name = Field(min_length=1, max_length=20)
    craft: list[CraftEntry] = Field(min_length=1, max_length=MOST_CRAFT)


class Scenario(ScenarioFile):
    turns: Turns = 20  # SF-15
    board: tuple[Size, Size] = (16, 24)  # SF-8
    options: Options = Options()
    sides: list[SideEntry] = Field(min_length=2, max_length=MOST_SIDES)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        every = [craft for side in self.sides for craft in side.craft]
        require_unique(side=[side.name for side in self.sides], tag=[craft.tag for craft in every])
        if len(every) > MOST_CRAFT:
            raise ValueError(f"a mission may have up to {MOST_CRAFT} craft")
        for craft in every:
            if not all(1 <= at <= edge for at, edge in zip(craft.at, self.board, strict=True)):
                raise ValueError(
                    f"{craft.tag} starts off the board, which runs from 1,1 to {self.board[0]},{self.board[1]}"
                )
        for side in self.sides:
            if not any(craft.cannon or craft.escape for craft in side.craft):
                raise ValueError(f"{side.name} has no craft with cannon, and none with an edge to escape by")
        return self


def set_up(data: Mapping[str, Any]) -> tuple[Table, list[str]]:
    scenario = validate(Scenario, data)
    craft = {}
    for side in scenario.sides:
        first_wave = min(entry.wave for entry in side.craft)
        for entry in side.craft:
            settled = {
                "side": side.name,
                "star": bool(entry.star),
                "status": "flying" if entry.wave == first_wave else "waiting",
            }
            craft[entry.tag] = Craft.model_validate(entry.model_dump() | settled)
    columns, rows = scenario.board
    sides = [side.name for side in scenario.sides]
    table = Table(
        name=scenario.name,
        last_turn=scenario.turns,
        columns=columns,
        rows=rows,
        options=scenario.options,
        sides=sides,
        craft=craft,
        never_stars=[entry.tag for side in scenario.sides for entry in side.craft if entry.star is False],
    )
    choose_stars(table, one_player_a_side(table))
    return table, scenario.notes()
