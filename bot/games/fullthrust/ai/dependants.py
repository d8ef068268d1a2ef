"""Whose suggestions should be made again when a player changes one unit's lines."""

from collections.abc import Sequence

from bot.core.orders import Order
from bot.games.fullthrust.ai.estimates import estimates_in
from bot.games.fullthrust.ai.formation import Formation
from bot.games.fullthrust.orders.ordnance import FireBolt, FireOrdnance
from bot.games.fullthrust.state import View


def dependants(view: View, stage: str, unit: str, orders: Sequence[Order]) -> list[str] | None:
    """Those that depend on a unit without naming it or its targets, which happens only in step 1A."""
    if stage == "repairs":
        return None  # repairs are rolled in the order of their lines, which making them all again keeps the same
    if stage != "orders":
        return []
    return [*_keeping_station_on(view, unit), *_aiming_around(unit, orders)]


def _keeping_station_on(view: View, unit: str) -> list[str]:
    """A leader's whole squadron, or else the squadron's escorts."""
    formation = Formation.of([each for each in estimates_in(view) if each.ship.side == view.side])
    squadron = formation.squadrons.get(unit, [])
    return [each.ship.tag for each in squadron if each.guards or squadron[0].ship.tag == unit]


def _aiming_around(unit: str, orders: Sequence[Order]) -> list[str]:
    """Those whose bolts must keep clear of it and, if it fires ordnance, those that share out the targets with it."""
    ordnance = [order for order in orders if isinstance(order, FireOrdnance) and order.aim]
    fires = any(order.unit == unit for order in ordnance)
    return [order.unit for order in ordnance if fires or isinstance(order, FireBolt)]
