"""Retreat: one hex, away from the enemy and towards supply. The defender chooses first (CW-18)."""

from dataclasses import replace

from bot.games.campaign.components import Combatant, Fleet
from bot.games.campaign.events import Moved
from bot.games.campaign.hexes import beside, distance_to_nearest, neighbours
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.supply import supply_grid
from bot.games.campaign.state import Table


def mobile_fleets(table: Table, combatant: Combatant) -> list[Fleet]:
    return [fleet for fleet in table.friends(combatant.alliance, combatant.at) if not table.is_fixed(fleet)]


def can_retreat(table: Table, combatant: Combatant) -> bool:
    return bool(mobile_fleets(table, combatant) and _clear_hexes(table, combatant))


def _clear_hexes(table: Table, combatant: Combatant) -> set[int]:
    return set(neighbours(combatant.at, table.size)) - table.held_against(combatant.alliance)


def ways_out(table: Table, combatant: Combatant) -> list[int]:
    """The hexes to which a combatant could retreat, the best first."""
    if not (fleets := mobile_fleets(table, combatant)):
        return []
    threatened = beside(table.held_against(combatant.alliance) - {combatant.at}, table.size)
    supply = supply_grid(table, fleets[0].host or fleets[0].race)
    points = supply.points - {combatant.at}

    def rank(at: int) -> tuple[int, ...]:
        return at not in supply.area, at in threatened, distance_to_nearest(at, points), at

    return sorted(_clear_hexes(table, combatant), key=rank)


def retreat_to(turn: TurnContext, combatant: Combatant, at: int) -> None:
    """Move all the combatant's fleets that can move to a neighbouring hex."""
    for fleet in mobile_fleets(turn.table, combatant):
        turn.table.put(replace(fleet, at=at, wake=(*fleet.wake, combatant.at)))
        turn.tell(Moved(fleet.tag, combatant.at, (at,), "retreat"))


def withdraw_attackers(turn: TurnContext) -> None:
    """After the last round, an attacker that has not won must go, if it can."""
    table = turn.table
    for combatant in [each for each in table.combatants.values() if each.alliance == table.mover]:
        if table.friends(combatant.enemy, combatant.at) and (ways := ways_out(table, combatant)):
            retreat_to(turn, combatant, ways[0])
