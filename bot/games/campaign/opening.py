"""Setting up the opening position that a scenario describes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.core.errors import BadFile, Illegal, Refusal
from bot.core.files import validate
from bot.games.campaign.components import CraftKind, Fleet, Province, Race, Squadron, World
from bot.games.campaign.rules import squadrons
from bot.games.campaign.rules.fleets import check_defences, check_mix, new_ships, next_tag
from bot.games.campaign.scenario import FleetEntry, RaceEntry, Scenario, WorldEntry
from bot.games.campaign.ship_lists import MOST_IN_A_GROUP, read_list
from bot.games.campaign.state import Table

FLOTILLA_COUNTERS = 4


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
    ships = new_ships(table, race, read_list(table, entry.ships))
    check_mix(table, ships)
    fleet = table.put(Fleet(next_tag(table, race), entry.name, race, entry.at, tuple(ships)))
    check_defences(table, fleet.at)
    carried: dict[CraftKind, list[int]] = {"heavy": entry.squadrons, "pf": entry.flotillas}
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
            counters: dict[CraftKind, int] = {"heavy": heavy, "pf": FLOTILLA_COUNTERS}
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
