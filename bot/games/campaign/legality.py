"""Checking a draft, by trying its lines in order on a copy of the table."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.orders import Order
from bot.core.text import escape
from bot.games.campaign.orders import BY_NAME, ROUND, STAGES, Hold, Line, React
from bot.games.campaign.rules import battles, production
from bot.games.campaign.rules.carrying_out import carry_out
from bot.games.campaign.rules.turn import Turn
from bot.games.campaign.state import Table, View


def after(view: View, draft: Sequence[Order]) -> Table:
    """Not to be changed. A line that no longer works is passed over, and flagged when the draft is next shown."""
    key = tuple(draft)
    if key and key not in view.trials:
        turn = Turn(after(view, draft[:-1]).fork(), "")
        with suppress(Illegal):
            carry_out(turn, draft[-1])
        view.trials[key] = turn.table
    return view.trials.get(key, view.table)


def amend(view: View, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
    table = view.table
    if not isinstance(order, Line) or not order.fits(stage):
        raise Illegal(f"That is not an order for {BY_NAME[stage].title}.")
    moving = table.race_of(order.unit).alliance == table.mover
    if not (moving or stage in ROUND or isinstance(order, React | Hold)):
        raise Illegal(f"CW-1: this turn is {escape(table.mover)}'s. Your fleets only react and fight in it.")
    kept = [each for each in draft if not order.replaces(each)]
    turn = Turn(after(view, kept).fork(), "")
    carry_out(turn, order)
    amended = [*kept, replace(order, effects=tuple(each.event for each in turn.happenings))]
    view.trials[tuple(amended)] = turn.table
    return amended


def rehearse(view: View, stage: str, orders: Iterable[Order]) -> View:
    """One's own production and moves are foreseen, with the battles that they would start. No dice are."""
    table = view.table
    if stage == table.stage or table.stage not in ("income", "production", "movement"):
        return view
    names = [each.name for each in STAGES]
    turn = Turn(after(view, [order for order in orders if isinstance(order, Line) and _is_early(order)]).fork(), "")
    production.refill(turn)
    if names.index(stage) > names.index("movement"):
        battles.open_battles(turn)
    turn.table.stage = "forces" if stage in ROUND else stage
    return View(turn.table, view.side, view.reactions)


def _is_early(order: Line) -> bool:
    return order.stages[0] in ("production", "movement")
