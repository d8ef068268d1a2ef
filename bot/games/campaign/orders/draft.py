"""Adding an order to a draft. It is checked by trying it after the draft's other lines."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from bot.core.errors import Illegal
from bot.core.orders import Order
from bot.core.text import escape
from bot.games.campaign.orders.base import CampaignOrder, RiskyOrder
from bot.games.campaign.orders.trial import table_after, try_last_line
from bot.games.campaign.stages import BY_NAME, ROUND
from bot.games.campaign.state import View


def add_line(view: View, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
    """The draft with one order in it, or a refusal."""
    table = view.table
    if not isinstance(order, CampaignOrder) or not order.allowed_in(stage):
        raise Illegal(f"That is not an order for {BY_NAME[stage].title}.")
    moving = table.race_of(order.unit).alliance == table.mover
    if not (moving or stage in ROUND or order.out_of_turn):
        raise Illegal(f"CW-1: this turn is {escape(table.mover)}'s. Your fleets only react and fight in it.")
    order.check_as_written(table)
    if BY_NAME[stage].predictable and order.drafted_for != stage:
        order = replace(order, drafted_for=stage)
    kept: list[Order] = []
    place = len(draft)
    for earlier in draft:
        if not order.replaces_in_draft(earlier):
            kept.append(earlier)
        elif not earlier.is_idle:
            place = min(place, len(kept))
    # Lines run in the order written, so a changed one stays where it was, if it and those after it still work.
    if later := kept[place:]:
        with suppress(Illegal):
            start = tried = _extended(view, kept[:place], order)
            for line in later:
                tried = _extended(view, tried, cast(CampaignOrder, line))
            return [*start, *later]
    return _extended(view, kept, order)


def _extended(view: View, draft: Sequence[Order], order: CampaignOrder) -> list[Order]:
    """The draft with the order at its end, or a refusal."""
    if order.always_works and order.unit in view.table.combatants:
        return [*draft, replace(order, untried_after=tuple(draft))]
    return [*draft, tried_after(view, draft, order)]


def tried_after(view: View, draft: Sequence[Order], order: CampaignOrder) -> CampaignOrder:
    """The order, carrying what it would cause after these lines."""
    return order.with_trial(try_last_line(view, table_after(view, draft), [*draft, order]))


def accepting_losses[Risky: RiskyOrder](view: View, stage: str, draft: Sequence[Order], order: Risky) -> Risky:
    """For a menu, which shows what each choice costs: the order, with `anyway` if it does not work without."""
    try:
        add_line(view, stage, draft, order)
    except Illegal:
        return replace(order, anyway=True)
    return order
