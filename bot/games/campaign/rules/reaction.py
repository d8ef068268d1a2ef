"""Fleets react by standing order as an enemy moves near, so that a move never waits for a reply (CW-12)."""

from dataclasses import replace

from bot.games.campaign.components import Fleet
from bot.games.campaign.events import Moved
from bot.games.campaign.hexes import Path, distance, paths
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.strength import compot
from bot.games.campaign.state import Table

LONGEST_REACH = 2


def reach(table: Table, fleet: Fleet) -> int:
    """How many hexes the fleet may go to react: more with a scout or a base in its hex."""
    designs = (
        table.design(ship) for each in table.friends(table.alliance(fleet.race), fleet.at) for ship in each.ships
    )
    return LONGEST_REACH if any("scout" in design.marks or design.role == "base" for design in designs) else 1


def can_react(table: Table, fleet: Fleet) -> bool:
    return all(table.design(ship).speed > 2 for ship in fleet.ships)


def _way(table: Table, fleet: Fleet, at: int) -> Path | None:
    if fleet.halted or not can_react(table, fleet):
        return None
    alliance = table.alliance(fleet.race)
    held = table.held_against(alliance)
    third_party = any(table.alliance(each.race) != table.mover for each in table.enemies(alliance, at))
    return None if fleet.at in held or third_party else paths(fleet.at, reach(table, fleet), table.size, held).get(at)


def react(turn: TurnContext, at: int) -> list[Moved]:
    """Move the fleets that react to an enemy entering a hex. Each goes whole, with its squadrons (5H.31)."""
    table, moves = turn.table, []
    if not turn.reactions:
        return []
    near = [each for each in table.enemies(table.mover) if 0 < distance(each.at, at) <= LONGEST_REACH]
    willing = [each for each in near if turn.reactions.get(each.tag, "never") != "never"]
    for alliance in table.alliances:
        members = (fleet for fleet in willing if table.alliance(fleet.race) == alliance)
        ways = {fleet.tag: way for fleet in members if (way := _way(table, fleet, at))}
        if not ways:
            continue
        together = [*table.friends(alliance, at), *(table.fleets[tag] for tag in ways)]
        stronger = compot(table, together) >= compot(table, table.friends(table.mover, at))
        for fleet in (table.fleets[tag] for tag in ways if stronger or turn.reactions[tag] == "always"):
            way = ways[fleet.tag]
            table.put(replace(fleet, at=at, halted=True, wake=(fleet.at, *way[:-1])))
            moves.append(Moved(fleet.tag, fleet.at, way, "reaction"))
    return moves
