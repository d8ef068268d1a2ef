"""Putting one order into a draft, so that the player's other lines keep their words and their places."""

from collections.abc import Sequence

from bot.core.errors import Refusal
from bot.core.orders import Order
from bot.referee.drafting.draft_line import DraftLine
from bot.referee.drafting.drafts import Draft
from bot.referee.drafting.stage_drafts import StageDraft


def store_checked(stage_draft: StageDraft, order: Order) -> Order:
    """Store an order that is legal beside the other written lines, and return it settled. Refuse any other."""
    draft = stage_draft.draft
    legal, faulty = draft.check_written(stage_draft.side_units)
    changed = draft.with_order(legal, order, "written")
    if order.unit not in stage_draft.side_units:
        raise Refusal(f"**{order.unit}** has nothing to decide in {stage_draft.stage.title}.")
    spare = [each for each in draft.written() if each.unit not in stage_draft.side_units]
    # A flagged line stays, and goes last, where this one may have made it good again.
    flagged = [line.source for line in faulty if not order.replaces(line.source)]
    draft.store([*spare, *dict.fromkeys(_as_stored(line, legal, changed) for line in changed), *flagged])
    return [line.order for line in changed if line.source is order][-1]


def _as_stored(line: DraftLine, before: Sequence[DraftLine], after: Sequence[DraftLine]) -> Order:
    """A new line is stored settled. An old one keeps its words, unless the new one replaced some of what it said."""
    parts = [each for each in before if each.source is line.source]
    if line.order.omitted or (parts and all(part in after for part in parts)):
        return line.source
    return line.order


def store_unchecked(draft: Draft, order: Order) -> None:
    """Store an order for a later stage, which may be legal by then, in the place of any that it replaces."""
    written = draft.written()
    replaced = [place for place, line in enumerate(written) if line == order or order.replaces(line)]
    rest = [line for place, line in enumerate(written) if place not in replaced]
    in_order = draft.stage.alternating or draft.stage.predictable
    rest.insert(replaced[0] if replaced and in_order else len(rest), order)
    draft.store(rest)
