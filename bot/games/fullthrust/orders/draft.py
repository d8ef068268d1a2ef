"""Reading and changing a draft, which is a side's list of orders for one stage."""

from collections.abc import Sequence

from bot.core.orders import Order
from bot.games.fullthrust.units import Unit


def with_order(draft: Sequence[Order], order: Order) -> list[Order]:
    return [*(earlier for earlier in draft if not order.replaces(earlier)), order]


def lines_of(draft: Sequence[Order], unit: Unit) -> list[Order]:
    return [order for order in draft if order.unit == unit.tag]
