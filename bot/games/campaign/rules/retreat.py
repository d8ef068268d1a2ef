"""Retreat: one hex, away from the enemy and towards supply. The defender chooses first (CW-18)."""

from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.text import count, listed
from bot.games.campaign.events import Moved
from bot.games.campaign.grid import beside, distance, neighbours, numbered
from bot.games.campaign.orders import Retreat
from bot.games.campaign.rules.battles import camp_of
from bot.games.campaign.rules.forces import odds
from bot.games.campaign.rules.supply import grid
from bot.games.campaign.rules.turn import Turn
from bot.games.campaign.state import Camp, Fleet, Table

_NERVE = {"weaker": 1, "outgunned": 2 / 3}  # of the enemy's best battle force


def movers(table: Table, camp: Camp) -> list[Fleet]:
    return [fleet for fleet in table.friends(camp.alliance, camp.at) if not table.is_fixed(fleet)]


def ways_out(table: Table, camp: Camp) -> list[int]:
    """The best first."""
    if not (fleets := movers(table, camp)):
        return []
    held = {enemy.at for enemy in table.enemies(camp.alliance)}
    threatened, supply = beside(held - {camp.at}, table.size), grid(table, fleets[0].host or fleets[0].race)
    points = supply.points - {camp.at}

    def rank(at: int) -> tuple[int, ...]:
        return at not in supply.area, at in threatened, min((distance(at, point) for point in points), default=0), at

    return sorted((at for at in neighbours(camp.at, table.size) if at not in held), key=rank)


def retreat(turn: Turn, order: Retreat) -> None:
    table, camp = turn.table, camp_of(turn, order.unit)
    if not table.friends(camp.enemy, camp.at):
        if order.nerve == "now" and table.round >= order.rounds:
            turn.not_followed(order, "CW-18: the enemy retreated first, so your fleets hold the hex.")
        return
    ways = ways_out(table, camp)
    if order.nerve == "never":
        if ways and camp.alliance == table.mover and table.round >= table.combat.rounds:
            turn.not_followed(order, f"CW-18: an attacker must retreat after {count(table.round, 'round')}.")
        return
    if not ways and order.nerve == "now":
        raise Illegal(
            f"**{camp.lead}** cannot retreat: {'it has no way out' if movers(table, camp) else 'it cannot move'}."
        )
    if order.to and order.to not in ways:
        raise Illegal(f"CW-18: a retreat is one hex, clear of the enemy: {listed(map(numbered, ways)) or 'none is'}.")
    if table.round < order.rounds or not (order.nerve == "now" or _is_below(table, camp, _NERVE[order.nerve])):
        return
    if not ways:
        turn.not_followed(order, f"CW-18: **{camp.lead}** had no way to retreat, so it fought on.")
        return
    for fleet in movers(table, camp):
        table.put(replace(fleet, at=order.to or ways[0], wake=(*fleet.wake, camp.at)))
        turn.tell(Moved(fleet.tag, camp.at, (order.to or ways[0],), "retreat"))


def _is_below(table: Table, camp: Camp, share: float) -> bool:
    ours, theirs = odds(table, camp)
    return ours < theirs * share


def break_off(turn: Turn) -> None:
    """After the last round, an attacker that has not won must go, if it can."""
    table = turn.table
    for camp in [each for each in table.camps.values() if each.alliance == table.mover]:
        if table.friends(camp.enemy, camp.at) and ways_out(table, camp):
            retreat(turn, Retreat(camp.lead))
