"""Tries a draft's lines in order, on copies of the table, and caches the result after each line."""

from collections.abc import Sequence
from typing import cast

from bot.core.errors import Illegal
from bot.core.orders import Order
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.order import RuleOrder
from bot.games.campaign.state import Table, TriedDraft, View

MOST_TRIALS = 128  # a view lasts as long as its wait, however many lines are tried on it


def table_after(view: View, draft: Sequence[Order]) -> Table:
    """The table as the draft would leave it, which is not to be changed.

    A line that no longer works is passed over, and flagged when the draft is next shown.
    """
    if not draft:
        return view.table
    if trial := view.tried.get(tuple(draft)):
        return trial.table
    before = table_after(view, draft[:-1])
    try:
        return try_last_line(view, before, draft).table
    except Illegal:
        view.tried[tuple(draft)] = TriedDraft(before, None)
        return before


def try_last_line(view: View, before: Table, draft: Sequence[Order]) -> TriedDraft:
    """Carry out the draft's last line on the table that the earlier ones leave, unless that has been done."""
    key = tuple(draft)
    trial = view.tried.get(key)
    if trial is None or trial.effects is None:
        turn = TurnContext(before.working_copy(), "")
        cast(RuleOrder, draft[-1]).carry_out(turn)
        if len(view.tried) >= MOST_TRIALS + len(draft):
            view.tried.clear()
            view.tried[key[:-1]] = TriedDraft(before, None)
        trial = view.tried[key] = TriedDraft(turn.table, tuple(each.event for each in turn.logged_events))
    return trial
