"""The one loop: close the current stage, and play on until a person is needed."""

import math
from collections.abc import Sequence
from typing import Any

from bot.core.events import Happening
from bot.core.game import Pilot
from bot.core.orders import Decision, Order, Stage
from bot.core.text import code
from bot.referee.drafting.drafts import Draft
from bot.referee.match import Match, Papers
from bot.referee.pace import ask
from bot.referee.records import frames
from bot.referee.sitting import Sitting


def close_wait(sitting: Sitting) -> None:
    """Run every draft as it stands."""
    sitting.begin_play()
    _close_stage(sitting, sitting.match.game.decisions(sitting.match.state))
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
        if ask(match, decisions):
            break
        _close_stage(sitting, decisions)
    if match.standing.over:
        finish(sitting)
    else:
        open_wait(sitting)


def open_wait(sitting: Sitting) -> None:
    match = sitting.match
    match.desk.wait += 1
    match.desk.papers.ready, match.desk.papers.edited = [], []
    restart_clock(sitting)


def finish(sitting: Sitting) -> None:
    sitting.match.desk.phase = "over"
    sitting.match.desk.papers = Papers()
    sitting.reveal_dice(before_turn=math.inf)
    open_wait(sitting)


def restart_clock(sitting: Sitting) -> None:
    match, desk = sitting.match, sitting.match.desk
    period = desk.hours * 3600 if desk.hours and desk.phase == "playing" else None
    if desk.paused is not None:
        desk.paused = period
    match.deadline = sitting.now + period if period and desk.paused is None else None
    sitting.clock_changed = True


def _close_stage(sitting: Sitting, decisions: Sequence[Decision]) -> None:
    match = sitting.match
    turn, stage = match.standing.turn, match.standing.stage
    orders = [
        order
        for side in dict.fromkeys(decision.side for decision in decisions)
        for order in _answers(sitting, side, [decision for decision in decisions if decision.side == side])
    ]
    match.desk.papers.asked, match.desk.papers.stop = [], None
    if decisions:
        sitting.reveal_dice(before_turn=turn)
    dice = sitting.dice()
    happenings = match.game.resolve(match.state, orders, dice)
    for roll in dice.rolls:
        sitting.log_roll(roll.identity, roll.faces, roll.pool)
    sitting.log_happenings(happenings)
    frames.log_after(sitting, turn, stage)
    _trip_breaks(sitting, happenings)
    if not stage.singly:
        _forget_live_answers(match, stage, decisions)
    if match.standing.turn != turn:
        match.desk.papers = Papers()
        sitting.commit_to_dice()


def _answers(sitting: Sitting, side: str, decisions: Sequence[Decision]) -> list[Order]:
    match, standing = sitting.match, sitting.match.standing
    stage = standing.stage
    seats = {decision.unit: match.commander(side, decision.unit) for decision in decisions}
    pilots: list[tuple[Pilot[Any], Sequence[str]]] = [
        (
            sitting.pilots.get(side) or match.game.pilots[name],
            [unit for unit in seats if seats[unit].computer == computer],
        )
        for name, computer in (("doctrine", False), ("computer", True))
    ]
    real = {decision.unit for decision in decisions if not decision.forced}
    orders = []
    for line in Draft(match, side, stage).fill(list(seats), pilots):
        unit, seat = line.order.unit, seats[line.order.unit]
        if line.fault:
            sitting.note(f"{code(line.text)} could not be followed: {line.fault}", "LineDropped", side)
            continue
        orders.append(line.order)
        shown = seat.id in (match.desk.papers.called if stage.foreseen else match.desk.papers.asked)
        if unit in real and not (line.written or seat.computer or shown):
            sitting.by_doctrine.setdefault((standing.turn, side), {}).setdefault(stage.name, []).append(unit)
        if stage.singly:
            return orders
    if stage.singly:
        raise RuntimeError(f"the pilot has no legal order at {stage.name}")
    return orders


def _forget_live_answers(match: Match, stage: Stage, decisions: Sequence[Decision]) -> None:
    """A stage may come round again, and a live player is asked each time that it does."""
    for decision in decisions:
        if match.pace_of(match.commander(decision.side, decision.unit)) == "live":
            draft = Draft(match, decision.side, stage)
            draft.store([line for line in draft.written() if not line.meets(decision)])


def _trip_breaks(sitting: Sitting, happenings: Sequence[Happening]) -> None:
    """Only what happens after a break is written can set it off, and it goes off once."""
    match = sitting.match
    for side in match.desk.papers.lines:
        events = [each.event for each in happenings if each.event.audience in (None, side)]
        for draft in (Draft(match, side, stage) for stage in match.game.stages if stage.singly):
            for order in draft.breaks():
                if any(match.game.trips(draft.view, order.condition, event) for event in events):
                    draft.store([line for line in draft.written() if line != order])
                    match.desk.papers.broken.append(side)
                    sitting.note(f"Your plan stops here: `{order}`.", "PlanBroken", side)
