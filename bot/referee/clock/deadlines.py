"""One deadline a wait: setting it, pausing it, and what happens when it comes."""

from bot.core.errors import Refusal, Stale
from bot.core.text import escape
from bot.referee.action_context import ActionContext
from bot.referee.clock import fair_clock
from bot.referee.clock.notify import Preferences, ping
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import flow
from bot.referee.posts.board import duration, when
from bot.referee.posts.post import Control, Due, Post
from bot.referee.records.gm_acts import GmAct


def is_held(match: Match) -> bool:
    """Whether the clock is waiting for a ping to be delivered."""
    return match.has_deadlines and match.deadline is None


def set_hours(context: ActionContext, user: int, hours: float) -> None:
    """Set how long each wait lasts, and restart the clock. Zero turns deadlines off."""
    match = context.match
    match.require_gm(user)
    match.require_open()
    fair_clock.check_change(context, hours)
    match.info.hours = hours or None
    flow.restart_clock(context)
    rule = f"each wait now has {duration(hours)}" if hours else "deadlines are off"
    context.announce_permanently(f"The GM has changed the clock: {rule}.", GmAct.CHANGED_CLOCK)


def pause(context: ActionContext, user: int) -> None:
    """Stop the clock, and keep the time that was left."""
    match = context.match
    match.require_gm(user)
    match.require_playing()
    if match.info.paused is not None:
        raise Refusal("The clock is not running: `/gm resume` starts it.")
    if not (match.info.hours or match.waits_for_computer):
        raise Refusal("The clock is not running: deadlines are off.")
    left = match.deadline - context.now if match.deadline else (match.info.hours or 0) * 3600
    _stop_clock(context, max(60, left))
    what = "the computer" if match.waits_for_computer else "the clock. Play may go on, with no deadlines"
    context.announce_permanently(f"⏸️ The GM has paused {what}.", GmAct.CHANGED_CLOCK)


def _stop_clock(context: ActionContext, seconds_left: float) -> None:
    context.match.info.paused, context.match.deadline = seconds_left, None
    context.clock_changed = True


def resume(context: ActionContext, user: int) -> None:
    """Start a paused clock, with the time that was left."""
    match = context.match
    match.require_gm(user)
    match.require_playing()
    if match.info.paused is None:
        raise Refusal("The game is not paused.")
    if match.info.hours and not match.waits_for_computer:
        match.deadline = context.now + match.info.paused
    match.info.paused = None
    context.clock_changed = True
    what = "the computer" if match.waits_for_computer else "the clock"
    context.announce_permanently(f"▶️ The GM has started {what} again.", GmAct.CHANGED_CLOCK)


def expire(context: ActionContext) -> None:
    """Run the drafts at the deadline, or pause if nobody is answering. A miss is no edit and no Ready."""
    match, info = context.match, context.match.info
    if match.deadline is None or match.deadline > context.now:
        raise Stale("The deadline has moved.")
    late = match.awaited
    for seat in late:
        if not seat.misses:
            seat.offered = False
        seat.misses = 0 if seat.id in info.turn_state.wait.edited else seat.misses + 1
    people = [seat for seat in info.seats if seat.id in info.turn_state.wait.asked_this_turn and not seat.computer]
    if late and all(seat.is_absent for seat in late) and all(seat.misses for seat in people):
        _stop_clock(context, (info.hours or 0) * 3600)
        text = f"⏸️ Nobody is answering, so the clock is paused. <@{info.gm}>, `/gm resume` starts it again."
        context.posts.append(Post(text=text, pings=[info.gm]))
        return
    sides = " and ".join(escape(side) for side in dict.fromkeys(seat.side for seat in late))
    context.announcements.append(f"⏰ The deadline has passed, and the draft has run for {sides or 'the computer'}.")
    for seat in late:
        if seat.is_absent and not seat.offered:
            _offer_replacement(context, seat)
    flow.close_wait(context)


def _offer_replacement(context: ActionContext, seat: Seat) -> None:
    """Ask the GM, once, whether to replace an absent player."""
    gm = context.match.info.gm
    seat.offered = True
    text = f"<@{gm}>, {seat.holder} ({escape(seat.side)}) has missed {seat.misses} deadlines. Replace them?"
    controls = [
        Control(action="substitute", label="Pick a substitute", argument=seat.id),
        Control(action="computer", label="Give it to the computer", argument=seat.id),
    ]
    context.posts.append(Post(text=text, pings=[gm], controls=controls))


def remind(context: ActionContext, user: int, preferences: Preferences) -> None:
    """Remind a player that their draft will soon run, or put that off until their quiet hours end."""
    match = context.match
    context.timers[user] = None
    if match.deadline is None or not preferences.reminders or all(seat.user != user for seat in match.awaited):
        return
    if preferences.is_quiet(context.now):
        context.timers[user] = preferences.reminder_time(context.now, match.deadline, lead=match.deadline - context.now)
        return
    text = f"<@{user}>, your draft for {match.status.stage.title} will run {when(match.deadline)}."
    for post in ping(match, Post(text=text), {user: preferences}, context.now):
        post.due = Due(wait=match.info.wait_number, at=match.deadline)
        context.posts.append(post)
