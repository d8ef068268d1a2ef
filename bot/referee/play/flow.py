"""The referee's loop: close the current stage, and play on until a person is needed."""

import math
from collections.abc import Sequence

from bot.core.events import LoggedEvent
from bot.core.orders import Decision
from bot.core.viewers import may_see
from bot.referee.action_context import ActionContext
from bot.referee.computer import locking
from bot.referee.drafting import accepting
from bot.referee.drafting.battle_plan import BattlePlan
from bot.referee.gm_tools import kept_lines
from bot.referee.match import Match
from bot.referee.match_info import TurnState
from bot.referee.play import following, notices, waits
from bot.referee.records import frames
from bot.referee.workers.match_work import require_worker


def close_wait(context: ActionContext) -> None:
    """Run every draft as it stands."""
    match = context.match
    locking.require_unlocked(match)
    require_worker()
    rest_after = _last_turn_unasked(match)
    shown = accepting.shown_lines(match)  # before the state is copied, while the panels' work is still cached
    context.begin_state_change()
    accepting.accept(match, shown)
    notices.drop_seen(match)
    _close_stage(context, match.game.rules.decisions(match.state))
    _play(context, rest_after=rest_after)


def close_if_ready(context: ActionContext) -> None:
    if context.match.info.phase == "playing" and not context.match.awaited:
        close_wait(context)


def play_on(context: ActionContext) -> None:
    """Play until somebody must be asked, or the computer has played a turn alone."""
    locking.require_unlocked(context.match)
    _play(context, rest_after=_last_turn_unasked(context.match))


def play_through(context: ActionContext, last_turn: int) -> None:
    """Play to the end of this turn, in a game that has no channel, and whose seats are all the computer's."""
    _play(context, last_turn=last_turn)


def _last_turn_unasked(match: Match) -> float:
    """How far one action may play with nobody being asked, before the computer goes on a turn at a time."""
    computers, status = [seat.computer for seat in match.info.seats], match.status
    if all(computers) or match.waits_for_computer:
        return status.turn
    # Sides may take turns. People who are not asked while every side has one are out of the game.
    return status.turn + len(status.sides) if any(computers) else math.inf


def _play(context: ActionContext, last_turn: float = math.inf, rest_after: float = math.inf) -> None:
    match = context.match
    if not match.info.wait_number:
        frames.log(context, frames.opening(match))
    while not (status := match.status).over and status.turn <= last_turn:
        decisions = match.game.rules.decisions(match.state)
        following.inherit_lines(match, decisions)
        if waits.ask(match, decisions):
            break
        if status.turn > rest_after:
            waits.leave_to_computer(match, alone=True)
            break
        _close_stage(context, decisions)
    if match.status.over:
        finish(context)
    else:
        open_wait(context)


def open_wait(context: ActionContext, *, keep_edits: bool = False) -> None:
    match = context.match
    waits.renumber(match)
    waits.clear_answers(match, keep_edits=keep_edits)
    kept_lines.put_back(context)
    accepting.reopen(match)
    restart_clock(context)


def finish(context: ActionContext) -> None:
    context.match.info.phase = "over"
    _start_turn_state(context.match)
    context.reveal_dice(before_turn=math.inf)
    open_wait(context)


def restart_clock(context: ActionContext) -> None:
    match, info = context.match, context.match.info
    period = info.hours * 3600 if info.hours else None
    if info.paused is not None:
        # Even in a game that is over, since a rewind can bring it back. The computer stays paused with no clock.
        info.paused = (period or 0) if match.waits_for_computer else period
    match.deadline = context.now + period if period and match.has_deadlines else None
    context.clock_changed = True


def _start_turn_state(match: Match) -> None:
    match.info.turn_state = TurnState(notices=match.info.turn_state.notices)


def _close_stage(context: ActionContext, decisions: Sequence[Decision]) -> None:
    match = context.match
    before, to_come = match.status, match.stages_left
    turn, stage = before.turn, before.stage
    orders = [
        order
        for side in dict.fromkeys(decision.side for decision in decisions)
        for order in following.orders_of(context, side, [each for each in decisions if each.side == side])
    ]
    if not stage.alternating:
        live = [seat for seat in match.info.seats if match.pace_of(seat) == "live"]
        following.forget_live_answers(
            match, stage, decisions, [seat.id for seat in live if not match.is_round_by_round(seat)]
        )
    # A battle plan's lines are ruled out by what the others do, so their reasons are found afterwards.
    reasons = {} if stage.alternating else following.reasons_for_waiting_lines(match, stage)
    waits.close(match)
    if decisions and not before.hides_rolls:
        context.reveal_dice(before_turn=turn)
    dice = context.dice()
    logged_events = match.game.rules.resolve(match.state, orders, dice)
    for roll in dice.rolls:
        context.log_roll(roll.identity, roll.faces, roll.pool)
    context.log_events(logged_events)
    frames.log_after(context, turn, stage)
    _trigger_breaks(context, logged_events)
    after = match.status
    left = [] if after.over or after.turn != turn else match.stages_left
    passed = [each for each in to_come if each not in left]  # they will not come again in this turn
    if stage.alternating and stage in passed and not after.over:
        reasons = following.reasons_for_waiting_lines(match, stage)
    following.end_stages(context, passed, reasons)
    if after.turn != turn:
        kept_lines.report_unused(context, turn)
        _start_turn_state(match)
        if after.turn in match.secrets:  # it was drawn before a rewind, and its dice may have been seen
            context.reveal_secret(after.turn)
        context.commit_to_dice()


def _trigger_breaks(context: ActionContext, logged_events: Sequence[LoggedEvent]) -> None:
    """Set off the breaks whose conditions are met.

    Only what happens after a break is written can set it off, and it goes off once.
    """
    match = context.match
    for side in match.drafts.lines:
        events = [each.event for each in logged_events if may_see({side}, each.event.audience)]
        for plan in (BattlePlan(match, side, stage) for stage in match.game.stages if stage.alternating):
            for order in plan.breaks():
                if any(match.game.orders.triggers_break(plan.view, order.condition, event) for event in events):
                    plan.store(line for line in plan.written() if line != order)
                    waits.break_plan(match, side)
                    context.notify(side, "", "", f"Your plan stops here: `{order}`.", kind="PlanBroken")
