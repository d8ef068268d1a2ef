"""Turning what an action did to a match into the rows that record it, and the posts that tell of it."""

import json
from dataclasses import dataclass

from bot.referee import checkpoints
from bot.referee.action_context import ActionContext
from bot.referee.match import Match
from bot.referee.posts import board
from bot.referee.posts.announcing import announce
from bot.storage import games, history
from bot.storage.database import Database


@dataclass(frozen=True, slots=True)
class Request:
    """Who asks for an action, and where."""

    channel: int
    what: str
    user: int | None = None
    interaction: int | None = None  # a repeated one does nothing
    match: int | None = None  # the game that a button was made for
    agrees_to: int | None = None  # the proposal to which the user says yes, ahead of the action


async def change_of(
    database: Database, request: Request, context: ActionContext, past: history.Past | None = None
) -> games.Change:
    match, before = context.match, context.before
    moved = before is not None and before.channel != match.channel
    shown = None if moved else before  # what this channel has been told
    return games.Change(
        game_id=before.id if before else None,
        parent=match.parent,
        guild=match.guild,
        channel=match.channel,
        game=match.game.id,
        user=request.user,
        what=request.what,
        at=context.now,
        wait=before.info.wait_number if before and context.state_changed else 0,
        posts=await _posts(database, context, shown),
        headline=board.headline(match),
        info=match.info.model_dump_json(),
        state=match.state.model_dump_json() if before is None or context.state_changed else None,
        awaited=None if shown and shown.awaited_users == match.awaited_users else match.awaited_users,
        over=match.info.phase == "over",
        moved=moved,
        past=past,
        entries=context.entries,
        permanent_entries=context.permanent_entries,
        rolls=[json.dumps(roll) for roll in context.rolls],
        frames=context.frames,
        secrets=context.secrets,
        checkpoint=checkpoints.checkpoint(before, context.checkpoint) if before and context.checkpoint else None,
        rewound_to=context.rewound_to,
        timers=context.timers,
    )


async def _posts(database: Database, context: ActionContext, shown: Match | None) -> list[str | None]:
    """The outbox's new rows. None asks for the board to be brought up to date."""
    if context.state_changed or context.announcements or context.clock_changed:
        await announce(database, shown, context)
    posts: list[str | None] = [post.model_dump_json(exclude_defaults=True) for post in context.posts]
    if shown is None or context.state_changed or board.differs(shown, context.match):
        posts.append(None)
    return posts
