"""How a later stage would look, going by one side's orders."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.orders import Order
from bot.games.campaign.orders.trial import table_after
from bot.games.campaign.rules.sequence import run_ahead
from bot.games.campaign.state import View


def preview(view: View, stage: str, orders: Iterable[Order]) -> View:
    """The view after one's own production and moves, with the battles that they would start."""
    if stage == view.table.stage or view.table.stage not in ("income", "production", "movement"):
        return view
    before_battle = [order for order in orders if order.stages[:1] in (("production",), ("movement",))]
    table = table_after(view, before_battle).working_copy()
    run_ahead(table, stage)
    return replace(view, table=table, tried={})
