"""Keeping, through a rewind, the lines that were written after the wait that it goes back to.

Lines for the step that is open now, and plans for the rest of the turn, go straight into the drafts. The others are set
aside until their side is next asked about their step, since a line in a draft would stop it from being asked.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.errors import Refusal
from bot.core.orders import Stage
from bot.referee.action_context import ActionContext
from bot.referee.match import Match
from bot.referee.match_info import TurnState

PROMISE = "Lines for later steps and turns are kept, and come back by the time you are asked for them."


class Written(NamedTuple):
    """The turn state at one wait."""

    turn: int
    turn_state: TurnState
    stages_left: Sequence[Stage] = ()  # only for the wait that was still open


def keep(match: Match, later: Sequence[Written]) -> None:
    """Bring the lines of later waits, the earliest first, into a match that has just been rewound."""
    turn_state, turn = match.info.turn_state, match.status.turn
    for written in later:
        if (written.turn, written.turn_state.wait.count) == (turn, turn_state.wait.count):
            # Only edits and concessions came between, so no line has been used up.
            turn_state.drafts.lines = written.turn_state.drafts.lines
            turn_state.drafts.plan_order = written.turn_state.drafts.plan_order
        else:
            _set_aside(match, written)
            if written.turn == turn and written.stages_left:
                _keep_plans(match, written)
    for side, stages in turn_state.drafts.followed.items():
        for name, texts in stages.items():
            stages[name] = [text for text in texts if text in turn_state.drafts.lines.get(side, {}).get(name, ())]


def _set_aside(match: Match, written: Written) -> None:
    """Save a later wait's new lines until their step is asked about again."""
    drafts = match.drafts.lines if written.turn == match.status.turn else {}
    for side, stages in written.turn_state.drafts.lines.items():
        for name, texts in stages.items():
            if new := [text for text in texts if text not in drafts.get(side, {}).get(name, ())]:
                aside = match.info.set_aside.setdefault(written.turn, {}).setdefault(side, {})
                aside[name] = _merged(match, side, aside.get(name, []), new)


def _keep_plans(match: Match, written: Written) -> None:
    """Put the open wait's lines for the rest of the turn straight into the drafts."""
    turn_state = match.info.turn_state
    open_stage = written.stages_left[0]
    for side, stages in written.turn_state.drafts.lines.items():
        draft = turn_state.drafts.lines.setdefault(side, {})
        aside = match.info.set_aside.get(written.turn, {}).get(side, {})
        for stage in written.stages_left:
            if stage.name not in stages or stage.repeats:  # a later round's lines must not replace this round's
                continue
            old, new = draft.get(stage.name, []), stages[stage.name]
            if stage is open_stage:  # some of its lines may have run, and been used up
                draft[stage.name] = _merged(match, side, old, new)
                aside[stage.name] = [text for text in aside.get(stage.name, ()) if not _clashes(match, side, text, new)]
                continue
            draft[stage.name] = new
            aside.pop(stage.name, None)
            if stage.alternating and side in written.turn_state.drafts.plan_order:
                turn_state.drafts.plan_order[side] = written.turn_state.drafts.plan_order[side]


def _merged(match: Match, side: str, old: Sequence[str], new: Sequence[str]) -> list[str]:
    """The old lines and the new. Where two clash, the new one is kept."""
    if all(text in old for text in new):
        return list(old)
    return [*(text for text in old if not _clashes(match, side, text, new)), *new]


def _clashes(match: Match, side: str, text: str, others: Sequence[str]) -> bool:
    """Whether any of the other lines repeats or replaces this one."""
    return any(other == text or _replaces(match, side, other, text) for other in others)


def _replaces(match: Match, side: str, new: str, old: str) -> bool:
    try:
        return match.read(side, new).replaces(match.read(side, old))
    except Refusal:  # it names a unit that is not in the game just now
        return False


def put_back(context: ActionContext) -> None:
    """As a wait opens, return to the drafts of those in it what was set aside for the steps that it covers."""
    match = context.match
    by_side = match.info.set_aside.get(match.status.turn, {})
    for seat in (seat for seat in match.awaited if seat.side in by_side):
        # An express player is not asked again this turn.
        stages = match.stages_left if match.pace_of(seat) == "express" else match.asked_about(seat)
        for stage in stages:
            for text in by_side[seat.side].pop(stage.name, ()):
                _return_line(context, seat.side, stage, text)


def _return_line(context: ActionContext, side: str, stage: Stage, text: str) -> None:
    draft = context.match.drafts.lines.setdefault(side, {}).setdefault(stage.name, [])
    if not _clashes(context.match, side, text, draft):
        draft.append(text)
    elif text not in draft:
        _report(context, side, text, "your draft has another line in its place")


def report_unused(context: ActionContext, turn: int) -> None:
    """As a turn ends, tell each side of the lines that found no wait to come back in."""
    for side, stages in context.match.info.set_aside.pop(turn, {}).items():
        for text in (text for texts in stages.values() for text in texts):
            _report(context, side, text, "you were not asked about its step again")


def _report(context: ActionContext, side: str, text: str, why: str) -> None:
    context.notify(side, text.partition(" ")[0], text, f"was written before the rewind, and is left out: {why}.")
