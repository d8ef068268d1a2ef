"""Reading and changing a draft, which is a side's list of orders for one stage."""

from collections.abc import Sequence

from bot.core.orders import Order
from bot.games.fullthrust.units import Unit


def with_order(draft: Sequence[Order], order: Order) -> list[Order]:
    """The draft with an order at its end, and without the lines that the order replaces."""
    kept = [earlier for earlier in draft if earlier.unit != order.unit or not order.replaces(earlier)]
    return [*kept, order]


def without_unit(draft: Sequence[Order], tag: str) -> list[Order]:
    return [order for order in draft if order.unit != tag]


def lines_of(draft: Sequence[Order], unit: Unit) -> list[Order]:
    return [order for order in draft if order.unit == unit.tag]


def first_line[Kind: Order](draft: Sequence[Order], unit: Unit, kind: type[Kind]) -> Kind | None:
    """The unit's first order of a kind, if the draft has one."""
    return next((order for order in draft if order.unit == unit.tag and isinstance(order, kind)), None)
