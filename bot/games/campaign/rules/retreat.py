"""Retreat: one hex, away from the enemy and towards supply. The defender chooses first (CW-18)."""

from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.text import count, listed
from bot.games.campaign.events import Moved
from bot.games.campaign.hexes import beside, distance, neighbours, numbered
from bot.games.campaign.orders import Retreat
from bot.games.campaign.rules.battles import combatant_of
from bot.games.campaign.rules.forces import odds
from bot.games.campaign.rules.supply import supply_grid
from bot.games.campaign.rules.turn import TurnContext
from bot.games.campaign.state import Combatant, Fleet, Table

_NERVE = {"weaker": 1, "outgunned": 2 / 3}  # of the enemy's best battle force


def mobile_fleets(table: Table, combatant: Combatant) -> list[Fleet]:
    return [fleet for fleet in table.friends(combatant.alliance, combatant.at) if not table.is_fixed(fleet)]


def ways_out(table: Table, combatant: Combatant) -> list[int]:
    """The best first."""
    if not (fleets := mobile_fleets(table, combatant)):
        return []
    held = {enemy.at for enemy in table.enemies(combatant.alliance)}
    threatened, supply = beside(held - {combatant.at}, table.size), supply_grid(table, fleets[0].host or fleets[0].race)
    points = supply.points - {combatant.at}

    def rank(at: int) -> tuple[int, ...]:
        return at not in supply.area, at in threatened, min((distance(at, point) for point in points), default=0), at

    return sorted((at for at in neighbours(combatant.at, table.size) if at not in held), key=rank)


def retreat(turn: TurnContext, order: Retreat) -> None:
    table, combatant = turn.table, combatant_of(turn, order.unit)
    if not table.friends(combatant.enemy, combatant.at):
        if order.nerve == "now" and table.round >= order.rounds:
            turn.not_followed(order, "CW-18: the enemy retreated first, so your fleets hold the hex.")
        return
    ways = ways_out(table, combatant)
    if order.nerve == "never":
        if ways and combatant.alliance == table.mover and table.round >= table.combat.rounds:
            turn.not_followed(order, f"CW-18: an attacker must retreat after {count(table.round, 'round')}.")
        return
    if not ways and order.nerve == "now":
        why = "it has no way out" if mobile_fleets(table, combatant) else "it cannot move"
        raise Illegal(f"**{combatant.lead}** cannot retreat: {why}.")
    if order.to and order.to not in ways:
        raise Illegal(f"CW-18: a retreat is one hex, clear of the enemy: {listed(map(numbered, ways)) or 'none is'}.")
    if table.round < order.rounds or not (order.nerve == "now" or _is_below(table, combatant, _NERVE[order.nerve])):
        return
    if not ways:
        turn.not_followed(order, f"CW-18: **{combatant.lead}** had no way to retreat, so it fought on.")
        return
    for fleet in mobile_fleets(table, combatant):
        table.put(replace(fleet, at=order.to or ways[0], wake=(*fleet.wake, combatant.at)))
        turn.tell(Moved(fleet.tag, combatant.at, (order.to or ways[0],), "retreat"))


def _is_below(table: Table, combatant: Combatant, share: float) -> bool:
    ours, theirs = odds(table, combatant)
    return ours < theirs * share


def withdraw_attackers(turn: TurnContext) -> None:
    """After the last round, an attacker that has not won must go, if it can."""
    table = turn.table
    for combatant in [each for each in table.camps.values() if each.alliance == table.mover]:
        if table.friends(combatant.enemy, combatant.at) and ways_out(table, combatant):
            retreat(turn, Retreat(combatant.lead))
