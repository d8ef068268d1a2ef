"""Telling a game's channel about a fault. It never loads the game, which may be what is broken."""

from contextlib import suppress

from bot.referee.posts.post import Post
from bot.referee.service import Referee
from bot.storage import outbox
from bot.storage.database import DiskFault


async def tell_channel(referee: Referee, channel: int, post: Post) -> None:
    with suppress(DiskFault):
        await outbox.add(referee.database, channel, post.model_dump_json(exclude_defaults=True))
        referee.on_post(channel)
