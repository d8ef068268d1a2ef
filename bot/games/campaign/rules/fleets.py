"""Launching ships, and forming, splitting and merging fleets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.text import code, listed
from bot.games.campaign.components import Fleet, Ship
from bot.games.campaign.events import Detached, Joined
from bot.games.campaign.hexes import numbered
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.ship_lists import Pick, write_list
from bot.games.campaign.state import Table

MOST_FLEETS = 60  # of one race
MOST_SHIPS = 1000
MOST_FIXED = 60  # bases and defence units in one hex: they all fight, and each hit is chosen among them all
MOST_PODS = 2
LAST_TAG = 999
MOST_SPLITS = 8  # of one race's in a turn, whose new fleets can be given lines of their own


def new_ships(table: Table, race: str, picks: Iterable[Pick]) -> list[Ship]:
    """New ships, with their fighters aboard."""
    ships: list[Ship] = []
    on_map = sum(len(fleet.ships) for fleet in table.fleets.values())
    for pick in picks:
        if on_map + len(ships) + pick.count * len(pick.members) > MOST_SHIPS:
            raise Illegal(f"A campaign may have up to {MOST_SHIPS} ships.")
        for _ in range(pick.count):
            ships += _new_piece(table, pick.race or _builder(table, race, pick), pick)
    return ships


def _builder(table: Table, race: str, pick: Pick) -> str:
    foes = (each for each in table.races.values() if each.alliance != table.alliance(race))
    return next((opponent.name for opponent in foes if pick.captured and pick.members[0][0] in opponent.designs), race)


def _new_piece(table: Table, race: str, pick: Pick) -> list[Ship]:
    own, hulls = table.races[race].designs, list[Ship]()
    for name, crippled in pick.members:
        if name not in own:
            raise Illegal(f"{race} has no class {code(name)}. Its classes are {listed(own, 40)}.")
        design = table.designs[own[name]]
        if design.role == "pod":
            if not hulls or table.design(hulls[-1]).role != "tug" or len(hulls[-1].pods) == MOST_PODS:
                raise Illegal(f"A pod such as {code(name)} goes after its tug, as in `TGA+VAP`. A tug takes two.")
            hulls[-1] = replace(hulls[-1], pods=(*hulls[-1].pods, own[name]))
            continue
        if crippled and not design.back:
            raise Illegal(f"{code(name)} has no crippled side.")
        table.last_ship_id += 1
        hulls.append(Ship(table.last_ship_id, own[name], race, crippled=crippled, captured=pick.captured))
    if len(hulls) > 1:
        hulls = [replace(ship, group=hulls[0].id) for ship in hulls]
    return [refilled(table, ship) for ship in hulls]


def heavy_berths(table: Table, ship: Ship) -> int:
    """The berths that are refilled free: not those that were emptied into a squadron (5H.25)."""
    return max(0, table.factors(ship).berths - ship.lent)


def refilled(table: Table, ship: Ship) -> Ship:
    factors = table.factors(ship)
    if not (factors.fighters or factors.heavy or factors.pfs):
        return ship
    heavy = max(ship.heavy, heavy_berths(table, ship))
    if (ship.fighters, ship.heavy, ship.pfs) == (factors.fighters, heavy, factors.pfs):
        return ship
    return replace(ship, fighters=factors.fighters, heavy=heavy, pfs=factors.pfs)


def slowest(table: Table, ships: Iterable[Ship]) -> int:
    designs = table.designs
    return min([designs[ship.design].speed for ship in ships])


def next_tag(table: Table, name: str) -> str:
    race = table.races[name]
    return claim_tag(table, name, f"{race.tag}{race.last_fleet_number + 1}")


def unformed_tags(table: Table, unit: str) -> list[str]:
    """The tags that the next new fleets of this unit's race will have."""
    race = table.race_of(unit)
    return [f"{race.tag}{race.last_fleet_number + number}" for number in range(1, MOST_SPLITS + 1)]


def claim_tag(table: Table, name: str, tag: str) -> str:
    """Take this tag for a new fleet of the race's."""
    race, number = table.races[name], int(tag[1:])
    if len(table.fleets_of(name)) >= MOST_FLEETS or number > LAST_TAG:
        raise Illegal(f"{name} has as many fleets as a race can. Join some together.")
    if tag in table.fleets:
        raise Illegal(f"There is already a fleet **{tag}** by then.")
    table.races[name] = replace(race, last_fleet_number=max(race.last_fleet_number, number))
    return tag


def check_mix(table: Table, ships: Sequence[Ship]) -> None:
    if len({not table.design(ship).speed for ship in ships}) > 1:
        raise Illegal("Bases and other fixed units need a tag of their own, apart from ships that move.")


def check_defences(table: Table, at: int) -> None:
    fixed = sum(len(fleet.ships) for fleet in table.fleets.values() if fleet.at == at and table.is_fixed(fleet))
    if fixed > MOST_FIXED:
        raise Illegal(f"A hex may have up to {MOST_FIXED} bases and defence units, and {numbered(at)} has {fixed}.")


def detach(
    turn: TurnContext, fleet: Fleet, ships: Sequence[Ship], squadrons: Sequence[str], tag: str | None = None
) -> Fleet:
    """Form a new fleet of these ships and squadrons (5H.21)."""
    table = turn.table
    for name in squadrons:
        if table.squadrons[name].fleet != fleet.tag:
            raise Illegal(f"5H.21: **{name}** is not assigned to **{fleet.tag}**.")
    if not tag and turn.shown_tags:
        tag = claim_tag(table, fleet.race, turn.shown_tags.pop(0))
    part = replace(fleet, tag=tag or next_tag(table, fleet.race), name="", ships=tuple(ships), parent=fleet.tag)
    table.put(replace(fleet, ships=tuple(ship for ship in fleet.ships if ship not in ships)))
    for name in squadrons:
        table.squadrons[name] = replace(table.squadrons[name], fleet=part.tag)
    turn.tell(Detached(fleet.tag, part.tag, write_list(table, ships, fleet.race), tuple(squadrons)))
    return table.put(part)


def check_merge(table: Table, fleet: Fleet, into: Fleet) -> None:
    if into.tag == fleet.tag or table.alliance(into.race) != table.alliance(fleet.race):
        raise Illegal(f"**{fleet.tag}** can join only another friendly fleet.")
    check_mix(table, [*fleet.ships, *into.ships])
    if table.aboard(fleet) and (into.race != fleet.race or into.support):
        raise Illegal(f"5H.26: a casual squadron cannot be adopted or go with an expedition, so not to **{into.tag}**.")
    if into.race != fleet.race and (fleet.support, fleet.host) != ("adopted", into.race):
        raise Illegal(f"CW-7: only ships that {into.race} has adopted can join **{into.tag}**.")
    if into.support and (into.race, into.support, into.host) != (fleet.race, fleet.support, fleet.host):
        raise Illegal(f"CW-7: **{into.tag}** is supported by {into.host}, so only ships with that support can join it.")


def merge(turn: TurnContext, fleet: Fleet, into: Fleet) -> None:
    """Put one fleet into another. The whole has moved as far as either part, and is as short of supplies."""
    table = turn.table
    for squadron in table.aboard(fleet):
        table.squadrons[squadron.tag] = replace(squadron, fleet=into.tag)
    del table.fleets[fleet.tag]
    table.put(
        replace(
            into,
            ships=into.ships + fleet.ships,
            moved=max(into.moved, fleet.moved),
            began_in_supply=into.began_in_supply and fleet.began_in_supply,
            halted=into.halted or fleet.halted,
        )
    )
    turn.tell(Joined(fleet.tag, into.tag, write_list(table, fleet.ships, into.race)))
