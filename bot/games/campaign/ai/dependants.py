"""Whose suggestions are worth making again when a unit's lines change."""

from collections.abc import Sequence

from bot.core.orders import Order
from bot.games.campaign.orders.move import Move
from bot.games.campaign.rules import squadrons
from bot.games.campaign.rules.production import can_repair
from bot.games.campaign.state import View


def dependants(view: View, stage: str, unit: str, orders: Sequence[Order]) -> list[str] | None:
    if stage == "production":
        return _spenders(view)
    if stage == "movement":
        return _going_with(view, unit, orders)
    return [] if stage == "retrograde" else None


def _spenders(view: View) -> list[str]:
    """All that draw on the race's treasury."""
    table = view.table
    race = table.races[view.side or ""]
    fleets = [fleet.tag for fleet in table.fleets_of(race.name) if can_repair(table, fleet)]
    return [race.tag, *fleets, *(counter.tag for counter in squadrons.counters(table, race.name))]


def _going_with(view: View, unit: str, orders: Sequence[Order]) -> list[str]:
    """The fleets that are bound for where this one is, was going or now goes, since they count on its strength."""
    moves = [order for order in orders if isinstance(order, Move) and order.waypoints]
    goals = {move.waypoints[-1] for move in moves if move.unit == unit}
    if fleet := view.table.fleets.get(unit):
        goals.add(fleet.at)
    return [move.unit for move in moves if move.waypoints[-1] in goals]
