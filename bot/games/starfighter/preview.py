"""How a later stage would look, going by one side's orders."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.copying import copy_state
from bot.core.orders import Order
from bot.games.starfighter.rules.sequence import run_ahead
from bot.games.starfighter.state import View


def preview(view: View, stage: str, orders: Iterable[Order]) -> View:
    """The view with one's own throttles set and, by the shooting, one's own moves made."""
    if stage in (view.table.stage, "throttle"):
        return view
    table = copy_state(view.table)
    run_ahead(table, stage, list(orders))
    return replace(view, table=table)
