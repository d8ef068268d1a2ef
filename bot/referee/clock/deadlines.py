"""One deadline a wait: setting it, pausing it, and what happens when it comes."""

from bot.core.errors import Refusal, Stale
from bot.core.text import escape
from bot.referee import flow
from bot.referee.board import when
from bot.referee.clock.notify import Preferences, ping
from bot.referee.match import Match
from bot.referee.posts import Control, Due, Post
from bot.referee.records.gm_acts import GmAct
from bot.referee.sitting import Sitting

MISSES_ALLOWED = 2


def is_held(match: Match) -> bool:
    """Whether the clock is waiting for a ping to be delivered."""
    return match.has_deadlines and match.deadline is None


def set_hours(sitting: Sitting, user: int, hours: float) -> None:
    match = sitting.match
    match.require_gm(user)
    match.require_open()
    match.desk.hours = hours or None
    flow.restart_clock(sitting)
    rule = f"each wait now has {hours:g} hours" if hours else "deadlines are off"
    sitting.minute(f"The GM has changed the clock: {rule}.", GmAct.CHANGED_CLOCK)


def pause(sitting: Sitting, user: int) -> None:
    match = sitting.match
    match.require_gm(user)
    match.require_playing()
    if match.desk.paused is not None or not match.desk.hours:
        raise Refusal(
            "The clock is not running: " + ("`/gm resume` starts it." if match.desk.hours else "deadlines are off.")
        )
    left = match.deadline - sitting.now if match.deadline else (match.desk.hours or 0) * 3600
    _stop_clock(sitting, max(60, left))
    sitting.minute("⏸️ The GM has paused the clock. Play may go on, with no deadlines.", GmAct.CHANGED_CLOCK)


def _stop_clock(sitting: Sitting, seconds_left: float) -> None:
    sitting.match.desk.paused, sitting.match.deadline = seconds_left, None
    sitting.clock_changed = True


def resume(sitting: Sitting, user: int) -> None:
    match = sitting.match
    match.require_gm(user)
    match.require_playing()
    if match.desk.paused is None:
        raise Refusal("The game is not paused.")
    match.deadline, match.desk.paused = sitting.now + match.desk.paused, None
    sitting.clock_changed = True
    sitting.minute("▶️ The GM has started the clock again.", GmAct.CHANGED_CLOCK)


def expire(sitting: Sitting) -> None:
    """The drafts run. A miss is a deadline passed with no edit and no Ready."""
    match, desk = sitting.match, sitting.match.desk
    if match.deadline is None or match.deadline > sitting.now:
        raise Stale("The deadline has moved.")
    late = match.awaited
    for seat in late:
        seat.offered &= bool(seat.misses)
        seat.misses = 0 if seat.id in desk.papers.edited else seat.misses + 1
    people = [seat for seat in desk.seats if seat.id in desk.papers.called and not seat.computer]
    if late and all(seat.misses >= MISSES_ALLOWED for seat in late) and all(seat.misses for seat in people):
        _stop_clock(sitting, (desk.hours or 0) * 3600)
        text = f"⏸️ Nobody is answering, so the clock is paused. <@{desk.gm}>, `/gm resume` starts it again."
        sitting.posts.append(Post(text=text, pings=[desk.gm]))
        return
    sides = " and ".join(escape(side) for side in dict.fromkeys(seat.side for seat in late))
    sitting.notices.append(f"⏰ The deadline has passed, and the draft has run for {sides or 'the computer'}.")
    for seat in late:
        if seat.misses >= MISSES_ALLOWED and not seat.offered:
            seat.offered = True
            text = (
                f"<@{desk.gm}>, {seat.holder} ({escape(seat.side)}) has missed {seat.misses} deadlines. Replace them?"
            )
            controls = [
                Control(action="substitute", label="Pick a substitute", argument=seat.id),
                Control(action="computer", label="Give it to the computer", argument=seat.id),
            ]
            sitting.posts.append(Post(text=text, pings=[desk.gm], controls=controls))
    flow.close_wait(sitting)


def remind(sitting: Sitting, user: int, preferences: Preferences) -> None:
    match = sitting.match
    sitting.timers[user] = None
    if match.deadline is None or not preferences.reminders or all(seat.user != user for seat in match.awaited):
        return
    if preferences.is_quiet(sitting.now):
        sitting.timers[user] = preferences.reminder_time(sitting.now, match.deadline, lead=match.deadline - sitting.now)
        return
    text = f"<@{user}>, your draft for {match.standing.stage.title} will run {when(match.deadline)}."
    for post in ping(match, Post(text=text), {user: preferences}, sitting.now):
        post.due = Due(wait=match.desk.wait, at=match.deadline)
        sitting.posts.append(post)
