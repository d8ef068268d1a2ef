"""How a later stage would look, going by one side's orders."""

from collections.abc import Iterable

from bot.core.copying import copy_state
from bot.core.orders import Order
from bot.games.starfighter.intentions import as_move
from bot.games.starfighter.orders import Intention, Move, SetThrottle
from bot.games.starfighter.rules import movement
from bot.games.starfighter.state import View


def preview(view: View, stage: str, orders: Iterable[Order]) -> View:
    """With one's own throttles set and, by the shooting, one's own moves made."""
    if stage in (view.table.stage, "throttle"):
        return view
    table = copy_state(view.table)
    for order in orders:
        craft = table.craft[order.unit]
        if isinstance(order, SetThrottle):
            craft.throttle = order.throttle
        elif isinstance(order, Move | Intention):
            move = as_move(table, order) if isinstance(order, Intention) else order
            flight = movement.plot(table, craft, move.path)
            craft.at, craft.facing = flight.end, flight.facing
            if move.quarry:
                table.quarries[craft.tag] = move.quarry
    return View(table, view.side)
