"""Posting to a channel outside any action, such as about a fault. It never loads the game, which may be broken."""

from contextlib import suppress

from bot.referee.posts.post import Post
from bot.referee.service import Referee
from bot.storage import outbox
from bot.storage.database import DiskFault


async def tell_channel(referee: Referee, channel: int, post: Post) -> None:
    """Queue a post for a channel. It is dropped if the disk is failing."""
    with suppress(DiskFault):
        await outbox.add(referee.database, channel, post.model_dump_json(exclude_defaults=True))
        referee.on_post(channel)
