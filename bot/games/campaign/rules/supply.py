"""Supply, traced from the capital through a chain of worlds and bases (CW-4 to CW-6)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from bot.games.campaign.components import Fleet
from bot.games.campaign.counters import Role
from bot.games.campaign.hexes import Size, beside, within
from bot.games.campaign.stages import ROUND
from bot.games.campaign.state import Table


@dataclass(frozen=True, slots=True)
class SupplyGrid:
    points: frozenset[int]  # the worlds and bases that are linked to the capital
    area: frozenset[int]
    held: frozenset[int]  # the hexes that the enemy alone holds
    blocked: frozenset[int]  # those, and the ones that it threatens: no supply passes through them


def hexes_with(table: Table, fleets: Iterable[Fleet], *roles: Role) -> frozenset[int]:
    """Where these fleets have a unit with one of these roles."""
    designs = table.designs
    return frozenset([fleet.at for fleet in fleets for ship in fleet.ships if designs[ship.design].role in roles])


def _blocked_hexes(table: Table, alliance: str) -> tuple[frozenset[int], frozenset[int]]:
    """The hexes that the enemy holds, and those with the ones that it threatens."""
    friends, enemies = table.friends(alliance), table.enemies(alliance)
    ours = {fleet.at for fleet in friends}
    held = frozenset([fleet.at for fleet in enemies]) - ours
    threats = [
        each.at for each in enemies if not table.is_fixed(each) or sum(s.fighters + s.heavy for s in each.ships) >= 6
    ]
    covered = beside([fleet.at for fleet in friends if not table.is_fixed(fleet)], table.size)
    return held, held | (beside(threats, table.size) - ours - covered)


def supply_grid(table: Table, race: str) -> SupplyGrid:
    """The race's supply grid. It is cached, since it is asked for far more often than anything moves."""
    given = (*table.fleets.values(), *table.worlds.values(), table.economy.supply_range)
    return table.cache.get_or_compute(("grid", race), given, lambda: _work_out_grid(table, race))


def _work_out_grid(table: Table, race: str) -> SupplyGrid:
    own, capital = table.fleets_of(race), table.races[race].capital
    held, blocked = _blocked_hexes(table, table.alliance(race))
    if table.worlds[capital].owner != race:
        return SupplyGrid(frozenset(), frozenset(), held, blocked)
    bases = hexes_with(table, filter(table.is_fixed, own), "base")
    points = bases | {world.at for world in table.worlds.values() if world.owner == race}
    has_convoys = any(design.role == "convoy" for design in table.designs.values())
    convoys = hexes_with(table, own if has_convoys else (), "convoy")
    return _trace(capital, points, convoys, held, blocked, table.economy.supply_range, table.size)


@lru_cache(maxsize=256)
def _trace(
    capital: int,
    points: frozenset[int],
    convoys: frozenset[int],
    held: frozenset[int],
    blocked: frozenset[int],
    reach: int,
    size: Size,
) -> SupplyGrid:
    linked, area, fresh = set[int](), set[int](), frozenset([capital]) - held
    while fresh:
        linked |= fresh
        area |= within(fresh, reach, size, blocked) - held
        fresh = (points & area) - linked
    # A convoy carries supply further, but links nothing.
    area |= within(convoys & area, reach, size, blocked) - held
    return SupplyGrid(frozenset(linked), frozenset(area), held, blocked)


def linked(table: Table, fleet: Fleet) -> bool:
    """Whether the fleet is in supply from its own capital, as 5H.13 and 5H.33 ask."""
    return fleet.at in supply_grid(table, fleet.race).area


def hosted(table: Table, fleet: Fleet) -> bool:
    """Whether an ally's grid supplies the fleet. An expedition's own capital must reach that grid (CW-7)."""
    if fleet.host is None or table.races[fleet.host].conceded:
        return False
    theirs = supply_grid(table, fleet.host)
    return fleet.at in theirs.area and (
        fleet.support == "adopted" or bool(theirs.points & supply_grid(table, fleet.race).area)
    )


def supplied(table: Table, fleet: Fleet) -> bool:
    """Whether the fleet is in supply. For a battle, having begun the turn in supply is enough (CW-6)."""
    if (fleet.began_in_supply and table.stage in ROUND) or linked(table, fleet):
        return True
    friends = table.friends(table.alliance(fleet.race), fleet.at)
    return bool(hexes_with(table, friends, "base")) or hosted(table, fleet)
