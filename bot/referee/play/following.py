"""Following a side's draft at one stage, and accounting for every written line: it runs, or it earns a notice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.errors import Refusal
from bot.core.orders import Decision, Order, Stage
from bot.core.text import code
from bot.referee.action_context import ActionContext, DoctrineChoice
from bot.referee.computer import answers
from bot.referee.drafting.battle_plan import BattlePlan, draft_for
from bot.referee.drafting.draft_line import DraftLine
from bot.referee.drafting.drafts import Draft
from bot.referee.drafting.stage_drafts import StageDraft
from bot.referee.match import Match

Reasons = dict[tuple[str, str, str], str]  # why a line has not run, by its side, stage and text


def orders_of(context: ActionContext, side: str, decisions: Sequence[Decision]) -> list[Order]:
    """The orders that close the current stage for one side."""
    match = context.match
    draft = draft_for(match, side, match.status.stage)
    lines = _lines_to_run(context, draft, [decision.unit for decision in decisions])
    legal = [line for line in lines if not line.fault]
    asked = {decision.unit: decision for decision in decisions}
    by_doctrine = []
    for line in lines:
        decision = asked[line.order.unit]
        if not line.written:
            if line.origin == "suggested" and _was_not_shown(match, decision):
                by_doctrine.append(decision.unit)
        elif line.order.answers_decision(decision):
            _account_for(context, draft, line, legal)
    if by_doctrine:
        _note_doctrine(context, side, by_doctrine)
    used_up = [line.source for line in legal if line.written and line.order.single_use]
    if used_up:
        draft.store(order for order in draft.written() if order not in used_up)
    _use_up_accepted(draft, legal)
    return [line.order for line in legal]


def _lines_to_run(context: ActionContext, draft: Draft, units: Sequence[str]) -> list[DraftLine]:
    """All of the draft or, of a battle plan, as far as its first line that can be followed."""
    lines = []
    for line in draft.fill(units, answers.pilots(context, draft.side)):
        lines.append(line)
        if draft.stage.alternating and not line.fault:
            return lines
    if draft.stage.alternating:
        raise RuntimeError(f"the pilot has no legal order at {draft.stage.name}")
    return lines


def _account_for(context: ActionContext, draft: Draft, line: DraftLine, legal: Sequence[DraftLine]) -> None:
    unit, text = line.order.unit, str(line.source)
    if line.fault:
        stand_ins = [each.text for each in legal if each.order.unit == unit and not each.written]
        instead = f"Doctrine gave {code('; '.join(stand_ins))} instead." if stand_ins else "Nothing was done instead."
        ran = text in draft.match.drafts.followed.get(draft.side, {}).get(draft.stage.name, ())
        failed = "could not be followed again" if ran else "could not be followed"
        context.notify(draft.side, unit, text, f"{failed}: {line.fault} {instead}")
    elif line.order.omitted:
        context.notify(draft.side, unit, text, f"ran only in part: {line.order.omitted}")
    _mark_followed(draft, text)


def _mark_followed(draft: Draft, text: str) -> None:
    followed = draft.match.drafts.followed.setdefault(draft.side, {}).setdefault(draft.stage.name, [])
    if text not in followed:
        followed.append(text)


def _use_up_accepted(draft: Draft, legal: Sequence[DraftLine]) -> None:
    used_up = {str(line.source) for line in legal if line.origin == "accepted" and line.order.single_use}
    if used_up:
        accepted = draft.match.drafts.accepted[draft.side]
        accepted[draft.stage.name] = [text for text in accepted[draft.stage.name] if text not in used_up]


def _was_not_shown(match: Match, decision: Decision) -> bool:
    """Whether it is a person's real choice, and they were not asked."""
    seat = match.commander(decision.side, decision.unit)
    return not (decision.forced or seat.computer or seat.id in match.wait.asked)


def _note_doctrine(context: ActionContext, side: str, units: Sequence[str]) -> None:
    """Keep the choices for the report, which names no unit that is hidden from the channel."""
    match, status = context.match, context.match.status
    public = {unit.tag for unit in match.game.display.units(match.public_view())}
    hidden = {unit.tag for unit in match.units_of(side)} - public
    context.by_doctrine += [
        DoctrineChoice(status.turn, side, status.stage, unit, status.stage.secret or unit in hidden) for unit in units
    ]


def inherit_lines(match: Match, decisions: Sequence[Decision]) -> None:
    """Give a part that was split from a group the group's lines for this stage, if it has none of its own."""
    for decision in (each for each in decisions if each.split_from):
        draft = draft_for(match, decision.side, match.status.stage)
        written = draft.written()
        if any(order.unit == decision.unit for order in written):
            continue
        for order in (each for each in written if each.unit == decision.split_from):
            with suppress(Refusal):
                copy = replace(order, unit=decision.unit)
                draft.add_order([], copy)
                _place_after(draft, order.unit, copy.unit)
                draft.store([*draft.written(), copy])
                _mark_followed(draft, str(order))


def _place_after(draft: Draft, unit: str, follower: str) -> None:
    if isinstance(draft, BattlePlan):
        placed = draft.placed()
        draft.place([*placed[: placed.index(unit) + 1], follower])


def forget_live_answers(match: Match, stage: Stage, decisions: Sequence[Decision], live: Sequence[int]) -> None:
    """A stage may come round again, and these live seats are asked each time that it does."""
    for decision in decisions:
        if match.commander(decision.side, decision.unit).id in live:
            draft = Draft(match, decision.side, stage)
            followed = match.drafts.followed.get(decision.side, {}).get(stage.name, [])
            draft.store(
                order for order in draft.written() if not (order.answers_decision(decision) and str(order) in followed)
            )


def _unfollowed(match: Match, side: str, stage: Stage) -> list[Order]:
    """The written lines that have not run.

    A break is only a condition, and a unit that did nothing has obeyed a hold, so neither is counted.
    """
    followed = match.drafts.followed.get(side, {}).get(stage.name, ())
    written = Draft(match, side, stage).written()
    return [order for order in written if order.unit and not order.is_idle and str(order) not in followed]


def reasons_for_waiting_lines(match: Match, stage: Stage) -> Reasons:
    """Why each of the stage's lines that has not run would not run now."""
    reasons = {}
    for side, stages in match.drafts.lines.items():
        if not stages.get(stage.name):
            continue
        for order in _unfollowed(match, side, stage):
            stage_draft = StageDraft(match.commander(side, order.unit), Draft(match, side, stage))
            reasons[side, stage.name, str(order)] = stage_draft.why_not(order)
    return reasons


def end_stages(context: ActionContext, stages: Sequence[Stage], reasons: Reasons) -> None:
    """Remove the lines of stages that have passed, with a notice for each that never ran."""
    match = context.match
    for side, written in match.drafts.lines.items():
        for stage in (stage for stage in stages if stage.name in written):
            for order in _unfollowed(match, side, stage):
                text = _never_ran(match, stage, reasons.get((side, stage.name, str(order))))
                context.notify(side, order.unit, str(order), text)
    match.drafts.suggested.clear()  # they were for the wait that has closed
    for by_side in (match.drafts.lines, match.drafts.accepted, match.drafts.followed):
        for by_stage in by_side.values():
            for stage in stages:
                by_stage.pop(stage.name, None)


def _never_ran(match: Match, stage: Stage, reason: str | None) -> str:
    if stage.condition:
        return f'did not run: no call came for {stage.title} ("{stage.condition}").'
    if reason:
        return f"could not be followed: {reason} Nothing was done instead."
    if match.status.over:
        return "did not run: the game ended first."
    return f"did not run: the turn had no call for {stage.title}."
