"""Starts a wait's clock when its ping is delivered.

The deadline is set when the ping is written, which is nearly always the same moment. No timer fires while that ping is
in the outbox. If it is delayed, the game has no deadline until the ping arrives with a new one.
"""

import re
from contextlib import suppress
from functools import partial

from bot.core.errors import Stale
from bot.referee.action_context import ActionContext
from bot.referee.committing import Request
from bot.referee.match import Match
from bot.referee.posts.board import when
from bot.referee.posts.post import Post
from bot.referee.service import Referee
from bot.storage import outbox

USUAL_DELAY = 15  # seconds; a ping that goes out within this keeps the deadline that it was written with


def retimed(text: str, deadline: float) -> str:
    """A post's text, with another deadline in place of its own."""
    return re.sub(r"<t:\d+(?=:[Rf]>)", f"<t:{deadline:.0f}", text)


async def up_to_date(referee: Referee, match: Match, post: Post) -> Post | None:
    """The post with the deadline that is true if it is sent now. None for a reminder that no longer applies."""
    if not (due := post.due):
        return post
    deadline = await _deadline_from_now(referee, match) if due.wait == match.info.wait_number else None
    if deadline:
        changes = {"text": retimed(post.text, deadline), "due": due.model_copy(update={"at": deadline})}
        return post.model_copy(update=changes)
    if due.allowed is None:
        return None
    return post.model_copy(update={"text": post.text.replace(f" Due {when(due.at)}.", ""), "due": None})


async def _deadline_from_now(referee: Referee, match: Match) -> float | None:
    """The deadline that the wait has if its ping is delivered now."""
    allowed = await outbox.time_allowed(referee.database, match.channel)
    if not (allowed and match.has_deadlines):
        return match.deadline
    deadline = referee.clock() + allowed
    if match.deadline and match.deadline > deadline - USUAL_DELAY:
        return match.deadline
    return deadline


async def hold_clock(referee: Referee, channel: int) -> None:
    """Take the deadline away from a game whose ping has not got through."""
    if await outbox.time_allowed(referee.database, channel) and (await referee.match(channel)).deadline:
        await referee.act(Request(channel, "hold clock"), partial(_set_deadline, deadline=None))


async def start_clock(referee: Referee, match: Match, deadline: float) -> None:
    """Set the deadline that a ping has just shown. `match` is as it stood before the ping was sent."""
    if deadline != match.deadline:
        with suppress(Stale):
            start = partial(_start, clock=_clock(match), deadline=deadline)
            await referee.act(Request(match.channel, "start clock", match=match.id), start)


def _start(context: ActionContext, clock: tuple[object, ...], deadline: float) -> None:
    if _clock(context.match) != clock:
        raise Stale("The clock has been set again, and a later post tells of that.")
    _set_deadline(context, deadline)


def _set_deadline(context: ActionContext, deadline: float | None) -> None:
    context.match.deadline, context.clock_changed = deadline, True


def _clock(match: Match) -> tuple[object, ...]:
    """All that changes when a clock is set again."""
    return match.info.wait_number, match.info.hours, match.info.paused, match.deadline
