"""The one loop: close the current stage, and play on until a person is needed."""

import math
from collections.abc import Sequence

from bot.core.events import Happening
from bot.core.orders import Decision, Stage
from bot.referee import following, notices, waits
from bot.referee.drafting import accepting
from bot.referee.drafting.battle_plan import BattlePlan
from bot.referee.gm_tools import kept_lines
from bot.referee.match import Match, Papers
from bot.referee.records import frames
from bot.referee.sitting import Sitting


def close_wait(sitting: Sitting) -> None:
    """Run every draft as it stands."""
    match = sitting.match
    shown = accepting.shown_lines(match)  # before the state is copied, while the panels' work is still cached
    sitting.begin_play()
    accepting.accept(match, shown)
    notices.drop_seen(match)
    _close_stage(sitting, match.game.decisions(match.state))
    play_on(sitting)


def close_if_ready(sitting: Sitting) -> None:
    if sitting.match.desk.phase == "playing" and not sitting.match.awaited:
        close_wait(sitting)


def play_on(sitting: Sitting, last_turn: float = math.inf) -> None:
    match = sitting.match
    if not match.desk.wait:
        frames.log(sitting, frames.opening(match))
    while not match.standing.over and match.standing.turn <= last_turn:
        decisions = match.game.decisions(match.state)
        following.inherit_lines(match, decisions)
        if waits.ask(match, decisions):
            break
        _close_stage(sitting, decisions)
    if match.standing.over:
        finish(sitting)
    else:
        open_wait(sitting)


def open_wait(sitting: Sitting, *, keep_edits: bool = False) -> None:
    match = sitting.match
    waits.renumber(match)
    waits.clear_answers(match, keep_edits=keep_edits)
    for seat in match.desk.seats:
        accepting.withdraw(match, seat, match.asked_about(seat))
    kept_lines.put_back(sitting)
    restart_clock(sitting)


def finish(sitting: Sitting) -> None:
    sitting.match.desk.phase = "over"
    _start_papers_afresh(sitting.match)
    sitting.reveal_dice(before_turn=math.inf)
    open_wait(sitting)


def restart_clock(sitting: Sitting) -> None:
    match, desk = sitting.match, sitting.match.desk
    period = desk.hours * 3600 if desk.hours else None
    if desk.paused is not None:
        desk.paused = period  # even in a game that is over, since a rewind can bring it back
    match.deadline = sitting.now + period if period and match.has_deadlines else None
    sitting.clock_changed = True


def _start_papers_afresh(match: Match) -> None:
    match.desk.papers = Papers(notices=match.desk.papers.notices)


def _close_stage(sitting: Sitting, decisions: Sequence[Decision]) -> None:
    match = sitting.match
    turn, stage, to_come = match.standing.turn, match.standing.stage, match.stages_left
    orders = [
        order
        for side in dict.fromkeys(decision.side for decision in decisions)
        for order in following.orders_of(sitting, side, [each for each in decisions if each.side == side])
    ]
    if not stage.singly:
        live = [seat for seat in match.desk.seats if match.pace_of(seat) == "live"]
        following.forget_live_answers(
            match, stage, decisions, [seat.id for seat in live if not match.is_round_by_round(seat)]
        )
    # A battle plan's lines are ruled out by what the others do, so their reasons are found afterwards.
    reasons = {} if stage.singly else following.reasons_for_waiting_lines(match, stage)
    waits.close(match)
    if decisions:
        sitting.reveal_dice(before_turn=turn)
    dice = sitting.dice()
    happenings = match.game.resolve(match.state, orders, dice)
    for roll in dice.rolls:
        sitting.log_roll(roll.identity, roll.faces, roll.pool)
    sitting.log_happenings(happenings)
    frames.log_after(sitting, turn, stage)
    _trip_breaks(sitting, happenings)
    passed = _stages_passed(match, turn, to_come)
    if stage.singly and stage in passed and not match.standing.over:
        reasons = following.reasons_for_waiting_lines(match, stage)
    following.end_stages(sitting, passed, reasons)
    if match.standing.turn != turn:
        kept_lines.report_unused(sitting, turn)
        _start_papers_afresh(match)
        sitting.commit_to_dice()


def _stages_passed(match: Match, turn: int, stages: Sequence[Stage]) -> list[Stage]:
    """Those of a turn's stages that will not come again in it."""
    left = [] if match.standing.over or match.standing.turn != turn else match.stages_left
    return [stage for stage in stages if stage not in left]


def _trip_breaks(sitting: Sitting, happenings: Sequence[Happening]) -> None:
    """Only what happens after a break is written can set it off, and it goes off once."""
    match = sitting.match
    for side in match.desk.papers.lines:
        events = [each.event for each in happenings if each.event.audience in (None, side)]
        for plan in (BattlePlan(match, side, stage) for stage in match.game.stages if stage.singly):
            for order in plan.breaks():
                if any(match.game.trips(plan.view, order.condition, event) for event in events):
                    plan.store(line for line in plan.written() if line != order)
                    waits.break_plan(match, side)
                    sitting.notify(side, "", "", f"Your plan stops here: `{order}`.", kind="PlanBroken")
