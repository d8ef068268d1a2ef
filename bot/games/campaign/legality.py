"""Checking a draft, by trying its lines in order on a copy of the table."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce

from bot.core.errors import Illegal
from bot.core.orders import Order
from bot.core.text import escape
from bot.games.campaign.orders import Hold, Line, React, Split
from bot.games.campaign.rules import battles, production
from bot.games.campaign.rules.carrying_out import try_out
from bot.games.campaign.rules.turn import TurnContext
from bot.games.campaign.stages import BY_NAME, ROUND, STAGES
from bot.games.campaign.state import Table, TriedDraft, View

MOST_TRIALS = 128  # a view lasts as long as its wait, however many lines are tried on it
MOST_SPLITS = 8  # of one race's in a turn, whose new fleets can be given lines of their own


def after(view: View, draft: Sequence[Order]) -> Table:
    """Not to be changed. A line that no longer works is passed over, and flagged when the draft is next shown."""
    if not draft:
        return view.table
    if trial := view.tried.get(tuple(draft)):
        return trial.table
    before = after(view, draft[:-1])
    try:
        return _try(view, before, draft).table
    except Illegal:
        view.tried[tuple(draft)] = TriedDraft(before, None)
        return before


def _try(view: View, before: Table, draft: Sequence[Order]) -> TriedDraft:
    """Carry out the draft's last line, unless that has been done."""
    trial = view.tried.get(key := tuple(draft))
    if trial is None or trial.effects is None:
        turn = try_out(TurnContext(before, ""), draft[-1])
        if len(view.tried) >= MOST_TRIALS + len(draft):
            view.tried.clear()
            view.tried[key[:-1]] = TriedDraft(before, None)
        trial = view.tried[key] = TriedDraft(turn.table, tuple(each.event for each in turn.logged_events))
    return trial


def unformed(table: Table, unit: str) -> list[str]:
    """The tags that the next new fleets of this unit's race will have."""
    race = table.race_of(unit)
    return [f"{race.tag}{race.fleets + number}" for number in range(1, MOST_SPLITS + 1)]


def add_order(view: View, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
    table = view.table
    if not isinstance(order, Line) or not order.allowed_in(stage):
        raise Illegal(f"That is not an order for {BY_NAME[stage].title}.")
    moving = table.race_of(order.unit).alliance == table.mover
    if not (moving or stage in ROUND or isinstance(order, React | Hold)):
        raise Illegal(f"CW-1: this turn is {escape(table.mover)}'s. Your fleets only react and fight in it.")
    if isinstance(order, Split) and order.tag and order.tag not in (free := unformed(table, order.unit)):
        raise Illegal(f"A new fleet takes one of the next tags, from **{free[0]}** to **{free[-1]}**.")
    kept = [each for each in draft if not _replaces(order, each)]
    # Lines run in the order written, so a changed one stays where it was, if it and those after it still work.
    place = next((place for place, each in enumerate(draft) if _replaces(order, each) and not each.is_idle), len(draft))
    if later := [each for each in draft[place:] if not _replaces(order, each)]:
        with suppress(Illegal):
            amended = _extended(view, kept[: -len(later)], order)
            reduce(partial(_extended, view), later, amended)
            return [*amended, *later]
    return _extended(view, kept, order)


def _replaces(order: Line, earlier: Order) -> bool:
    """A split that names a new fleet also replaces a smaller one that would have formed it."""
    if isinstance(order, Split) and isinstance(earlier, Split) and order.same_subject(earlier) and order.tag:
        return order.tag == earlier.tag or (order.tag == earlier.formed and _size(order) > _size(earlier))
    return order.replaces(earlier)


def _size(split: Split) -> int:
    return sum(pick.count for pick in split.ships) + len(split.squadrons)


def _extended(view: View, draft: Sequence[Order], order: Order) -> list[Order]:
    """The draft with the order at its end, carrying what it would cause."""
    trial = _try(view, after(view, draft), [*draft, order])
    effects = trial.effects or ()
    if isinstance(order, Hold) and order.unit in trial.table.fleets:
        order = replace(order, at=trial.table.fleets[order.unit].at)
    return [*draft, replace(order, effects=effects) if isinstance(order, Line) else order]


def preview(view: View, stage: str, orders: Iterable[Order]) -> View:
    """One's own production and moves are foreseen, with the battles that they would start. No dice are."""
    table = view.table
    if stage == table.stage or table.stage not in ("income", "production", "movement"):
        return view
    names = [each.name for each in STAGES]
    turn = TurnContext(
        after(view, [order for order in orders if isinstance(order, Line) and _is_early(order)]).working_copy(), ""
    )
    production.refill(turn)
    if names.index(stage) > names.index("movement"):
        battles.open_battles(turn)
    turn.table.stage = "forces" if stage in ROUND else stage
    return View(turn.table, view.side, view.reactions)


def _is_early(order: Line) -> bool:
    return order.stages[0] in ("production", "movement")
