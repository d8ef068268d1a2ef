"""What a scenario file may hold. `opening.py` sets the table up from it."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from bot.core.files import Name, Section, require_unique
from bot.core.scenarios import LONGEST_NAME, MOST_SIDES, ScenarioFile
from bot.core.text import tidy
from bot.games.campaign.classes import ClassEntry, Code, Lower
from bot.games.campaign.components import Rank
from bot.games.campaign.hexes import numbered, off_the_map, on_map, place
from bot.games.campaign.options import Options
from bot.games.campaign.parameters import Combat, Economy, Points, Victory
from bot.games.campaign.rules import squadrons
from bot.games.campaign.rules.capacity import FULL_SQUADRON
from bot.games.campaign.rules.fleets import MOST_FLEETS

MOST_CLASSES = 150  # in one list
MOST_COLUMNS, MOST_ROWS = 40, 30


def _hex(typed: Any) -> int:
    if not re.fullmatch(r"[0-9]{3,4}", text := tidy(str(typed)).strip()):
        raise ValueError('a hex is its column and then its row, such as "0603"')
    return int(text)


def _block(typed: Any) -> list[int]:
    """`0101-0203` is all the hexes between those corners."""
    first, _, last = tidy(str(typed)).partition("-")
    (left, top), (right, bottom) = place(_hex(first)), place(_hex(last or first))
    if left > right or top > bottom:
        raise ValueError('a province runs from its top left hex to its bottom right, such as "0101-0203"')
    if right > MOST_COLUMNS or bottom > MOST_ROWS:
        raise ValueError(f"{right:02}{bottom:02} is off the map")
    return [100 * column + row for column in range(left, right + 1) for row in range(top, bottom + 1)]


def _one_word(name: str) -> str:
    if not re.fullmatch(r"[^\W\d_](?:[^\W_]|['-])*", name := tidy(name).strip()):
        raise ValueError("a race's name is one word, since it is typed in lists of ships")
    return name


At = Annotated[int, BeforeValidator(_hex)]
Strengths = Annotated[list[Annotated[int, Field(ge=0, le=FULL_SQUADRON)]], Field(max_length=12)]
Classes = Annotated[dict[Code, ClassEntry], Field(max_length=MOST_CLASSES)]


class WorldEntry(Section):
    name: Name = Field(min_length=1, max_length=20)
    at: At
    rank: Annotated[Rank, Lower] = "minor"
    income: Points | None = None
    points: Points | None = None


class FleetEntry(Section):
    name: Name = Field(default="", max_length=LONGEST_NAME)
    at: At
    ships: str = Field(max_length=1000)
    squadrons: Strengths = []
    flotillas: Strengths = []


class RaceEntry(Section):
    name: Annotated[str, Field(max_length=20), AfterValidator(_one_word)]
    tag: Annotated[str, Field(pattern=r"^\s*[A-Za-z]\s*$")] | None = None
    alliance: Name = Field(default="", max_length=20)
    ep: Points = 0
    shipyard: int = Field(default=4, ge=0, le=40)
    counters: int | None = Field(default=None, ge=0, le=4)  # 5H.11
    classes: Classes = {}
    worlds: list[WorldEntry] = Field(min_length=1, max_length=60)
    provinces: list[Annotated[list[int], BeforeValidator(_block)]] = Field(default=[], max_length=100)
    fleets: list[FleetEntry] = Field(default=[], max_length=MOST_FLEETS)

    @property
    def letter(self) -> str:
        return (self.tag or self.name).strip()[0].upper()


class Scenario(ScenarioFile):
    map: tuple[Annotated[int, Field(ge=2, le=MOST_COLUMNS)], Annotated[int, Field(ge=2, le=MOST_ROWS)]]
    options: Options = Options()
    economy: Economy = Economy()
    combat: Combat = Combat()
    victory: Victory = Victory()
    classes: Classes = {}
    groups: dict[Code, Annotated[str, Field(max_length=80)]] = Field(default={}, max_length=MOST_CLASSES)
    races: list[RaceEntry] = Field(min_length=2, max_length=MOST_SIDES)

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        worlds = [numbered(world.at) for race in self.races for world in race.worlds]
        hexes = [numbered(at) for race in self.races for province in race.provinces for at in province]
        fleets = [numbered(fleet.at) for race in self.races for fleet in race.fleets]
        if off := next((at for at in (*worlds, *hexes, *fleets) if not on_map(int(at), self.map)), None):
            raise ValueError(off_the_map(int(off), self.map))
        names = {"race": [race.name for race in self.races], "race's tag": [race.letter for race in self.races]}
        names["world"] = [world.name for race in self.races for world in race.worlds]
        require_unique(**names, **{"world's hex": worlds, "province hex": hexes})
        for race in self.races:
            if sum(world.rank == "capital" for world in race.worlds) != 1:
                raise ValueError(f'{race.name} needs just one world with rank = "capital"')
            if (race.counters or 0) > (most := squadrons.counters_for(race.name)):
                raise ValueError(f"5H.11: {race.name} has {most} heavy fighter counters, and cannot add more")
            if not "A" <= race.letter <= "Z":
                raise ValueError(f'{race.name} needs a letter for its tags, such as tag = "K"')
            for code, entry in (self.classes | race.classes).items():
                entry.design(code)
                if code in self.groups:
                    raise ValueError(f"{code} is both a class and a group")
        if len({(race.alliance or race.name).casefold() for race in self.races}) < 2:
            raise ValueError("a war needs at least two alliances")
        return self
