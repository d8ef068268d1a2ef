"""Fleets react by standing order as an enemy moves near, so that a move never waits for a reply (CW-12)."""

from dataclasses import replace

from bot.games.campaign.events import Moved
from bot.games.campaign.hexes import Path, distance, paths
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.strength import compot
from bot.games.campaign.state import Fleet, Table


def reach(table: Table, fleet: Fleet) -> int:
    """A scout or a base in the hex sees further."""
    ships = (ship for each in table.friends(table.alliance(fleet.race), fleet.at) for ship in each.ships)
    return 1 + any("scout" in table.design(ship).marks or table.design(ship).role == "base" for ship in ships)


def can_react(table: Table, fleet: Fleet) -> bool:
    return all(table.design(ship).speed > 2 for ship in fleet.ships)


def _way(table: Table, fleet: Fleet, at: int) -> Path | None:
    if fleet.halted or not 0 < distance(fleet.at, at) <= 2 or not can_react(table, fleet):
        return None
    alliance = table.alliance(fleet.race)
    held = frozenset(enemy.at for enemy in table.enemies(alliance))
    third_party = any(table.alliance(each.race) != table.mover for each in table.enemies(alliance, at))
    return None if fleet.at in held or third_party else paths(fleet.at, reach(table, fleet), table.size, held).get(at)


def react(turn: TurnContext, at: int) -> list[Moved]:
    """A fleet reacts whole, and so its squadrons go with their ships (5H.31)."""
    table, moves = turn.table, []
    for alliance in table.alliances if turn.reactions else ():
        willing = [each for each in table.friends(alliance) if turn.reactions.get(each.tag, "never") != "never"]
        ways = {fleet.tag: way for fleet in willing if alliance != table.mover and (way := _way(table, fleet, at))}
        if not ways:
            continue
        together = [*table.friends(alliance, at), *(table.fleets[tag] for tag in ways)]
        stronger = compot(table, together) >= compot(table, table.friends(table.mover, at))
        for fleet in (table.fleets[tag] for tag in ways if stronger or turn.reactions[tag] == "always"):
            way = ways[fleet.tag]
            table.put(replace(fleet, at=at, halted=True, wake=(fleet.at, *way[:-1])))
            moves.append(Moved(fleet.tag, fleet.at, way, "reaction"))
    return moves
