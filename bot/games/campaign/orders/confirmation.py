"""Taking a player's order. If it is refused but a small change would make it work, that is offered to confirm."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.errors import Illegal, Unconfirmed
from bot.core.game import Pilot, Question
from bot.core.orders import Doctrine, Order
from bot.games.campaign.orders.assign import Assign
from bot.games.campaign.orders.base import Combined, RiskyOrder
from bot.games.campaign.orders.buy import Buy
from bot.games.campaign.orders.draft import add_line
from bot.games.campaign.state import View


def add_order(view: View, stage: str, draft: Sequence[Order], order: Order, pilot: Pilot[View]) -> list[Order]:
    """The draft with the order in it, or a refusal, which may carry a line to confirm."""
    try:
        return _add_lines(view, stage, draft, order)
    except Illegal as refusal:
        for alternative in _alternatives(view, stage, draft, order, pilot):
            with suppress(Illegal):
                _add_lines(view, stage, draft, alternative)
                break
        else:
            raise
        raise Unconfirmed(str(refusal), f"{stage}: {alternative}") from None


def _add_lines(view: View, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
    lines = order.lines if isinstance(order, Combined) else (order,)
    added = list(draft)
    for line in lines:
        added = add_line(view, stage, added, line)
    return added


def _alternatives(view: View, stage: str, draft: Sequence[Order], order: Order, pilot: Pilot[View]) -> Iterator[Order]:
    """The same order with its losses accepted, or after the assignment that was only suggested."""
    if isinstance(order, RiskyOrder) and not order.anyway:
        yield replace(order, anyway=True)
    elif isinstance(order, Buy) and (counter := view.table.squadrons.get(order.unit)) and not counter.fleet:
        suggested = pilot(Question(view, stage, [order.unit], draft, Doctrine()))
        yield from (Combined(order.unit, (each, order)) for each in suggested if isinstance(each, Assign))
