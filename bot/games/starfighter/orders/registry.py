"""Every order, listed once. Menus list them in this order."""

from collections.abc import Iterator, Sequence

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import code
from bot.games.starfighter.orders.base import CraftOrder, on_board
from bot.games.starfighter.orders.fire import Fire
from bot.games.starfighter.orders.hold import Hold, HoldFire
from bot.games.starfighter.orders.intention import Intention
from bot.games.starfighter.orders.move import Move
from bot.games.starfighter.orders.throttle import SetThrottle
from bot.games.starfighter.stages import BY_NAME
from bot.games.starfighter.state import Craft, Table, View

ORDERS: tuple[type[CraftOrder], ...] = (SetThrottle, Move, Intention, Fire, HoldFire, Hold)
BY_VERB = {verb: order for order in ORDERS for verb in order.verbs}


def add_order(table: Table, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
    """The draft with the order in place of its craft's earlier line, or a refusal."""
    if not isinstance(order, CraftOrder) or stage not in order.stages:
        raise Illegal(f"{code(str(order))} is not an order for {BY_NAME[stage].title}.")
    checked = order.check(table, stage, on_board(table, order.unit))
    return [*(line for line in draft if line.unit != order.unit), checked]


def choices(table: Table, stage: str, craft: Craft) -> Iterator[Choice]:
    for order in ORDERS:
        if stage in order.answers:
            yield from order.choices(table, craft)


def describe_order(view: View, order: Order) -> str:
    return order.describe(view, view.table.craft[order.unit]) if isinstance(order, CraftOrder) else ""
