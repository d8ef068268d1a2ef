"""A scenario file, and the opening position that it describes."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from bot.core.errors import BadFile, Illegal, Refusal
from bot.core.files import Name, Section, require_unique, validate
from bot.core.scenarios import LONGEST_NAME, MOST_SIDES, ScenarioFile
from bot.core.text import tidy
from bot.games.campaign.classes import ClassEntry, Code, Lower
from bot.games.campaign.grid import numbered, off_the_map, on_map, place
from bot.games.campaign.lists import MOST_IN_A_GROUP, read_list
from bot.games.campaign.rules import squadrons
from bot.games.campaign.rules.capacity import FULL_SQUADRON
from bot.games.campaign.rules.fleets import MOST_FLEETS, check_defences, check_mix, launch, next_tag
from bot.games.campaign.settings import Combat, Economy, Options, Points, Victory
from bot.games.campaign.state import Craft, Fleet, Province, Race, Rank, Squadron, Table, World

MOST_CLASSES = 150  # in one list
MOST_COLUMNS, MOST_ROWS = 40, 30
FLOTILLA_COUNTERS = 4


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


def _race(scenario: Scenario, entry: RaceEntry) -> Race:
    alliances = (race.alliance or race.name for race in scenario.races)
    alliance = next(each for each in alliances if each.casefold() == (entry.alliance or entry.name).casefold())
    capital = next(world.at for world in entry.worlds if world.rank == "capital")
    designs = {code: code for code in scenario.classes} | {code: f"{entry.letter} {code}" for code in entry.classes}
    return Race(entry.name, entry.letter, alliance, capital, entry.ep, entry.shipyard, designs)


def _world(scenario: Scenario, race: str, entry: WorldEntry) -> World:
    income = getattr(scenario.economy, entry.rank) if entry.income is None else entry.income
    points = getattr(scenario.victory, entry.rank) if entry.points is None else entry.points
    return World(entry.name, entry.at, entry.rank, race, race, income, points)


def _empty_table(scenario: Scenario) -> Table:
    races = scenario.races
    own = {f"{race.letter} {code}": entry.design(code) for race in races for code, entry in race.classes.items()}
    return Table(
        **{name: getattr(scenario, name) for name in ("name", "options", "economy", "combat", "victory")},
        last_turn=scenario.turns,
        size=scenario.map,
        designs={code: entry.design(code) for code, entry in scenario.classes.items()} | own,
        groups={},
        races={race.name: _race(scenario, race) for race in races},
        worlds={world.at: _world(scenario, race.name, world) for race in races for world in race.worlds},
        provinces=[Province(tuple(hexes), race.name, race.name) for race in races for hexes in race.provinces],
    )


def _deploy(table: Table, race: str, entry: FleetEntry) -> None:
    ships = launch(table, race, read_list(table, entry.ships))
    check_mix(table, ships)
    fleet = table.put(Fleet(next_tag(table, race), entry.name, race, entry.at, tuple(ships)))
    check_defences(table, fleet.at)
    carried: dict[Craft, list[int]] = {"heavy": entry.squadrons, "pf": entry.flotillas}
    for craft, strength in [(kind, each) for kind, strengths in carried.items() for each in strengths]:
        own = [each for each in table.squadrons.values() if (each.race, each.craft) == (race, craft)]
        if not (counter := next((each for each in own if not each.fleet), None)):
            raise Illegal(f"5H.11: {race} has {len(own)} such counters, and can get no more.")
        squadrons.check_place(table, counter, fleet)
        squadrons.check_room(table, counter := replace(counter, fleet=fleet.tag), strength)
        table.squadrons[counter.tag] = replace(counter, strength=strength)


def set_up(data: Mapping[str, Any]) -> tuple[Table, list[str]]:
    scenario = validate(Scenario, data)
    table, where = _empty_table(scenario), ""
    try:
        for name, members in scenario.groups.items():
            where = f"groups.{name}"
            codes = [code for pick in read_list(table, members) for code, _ in pick.members * pick.count]
            if len(codes) > MOST_IN_A_GROUP:
                raise Illegal(f"A group has up to {MOST_IN_A_GROUP} ships.")
            table.groups[name] = " ".join(codes)
        for number, race in enumerate(scenario.races, 1):
            heavy = squadrons.counters_for(race.name) if race.counters is None else race.counters
            counters: dict[Craft, int] = {"heavy": heavy, "pf": FLOTILLA_COUNTERS}
            for craft, many in counters.items():
                tags = (f"{race.letter}{craft[0].upper()}{each}" for each in range(1, many + 1))
                table.squadrons |= {tag: Squadron(tag, race.name, craft) for tag in tags}
            for order, fleet in enumerate(race.fleets, 1):
                where = f"races.{number}.fleets.{order}"
                _deploy(table, race.name, fleet)
    except Refusal as refusal:
        raise BadFile(f"The file can't be used:\n- `{where}`: {refusal}") from None
    notes = scenario.notes()
    if scenario.turns % len(table.alliances):
        notes.append(f"Each turn is one alliance's, so {scenario.turns} turns do not give all the same number.")
    return table, notes
