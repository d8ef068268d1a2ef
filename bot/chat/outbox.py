"""Sends what the referee has committed: in order within a channel, and at least once."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from bot.chat import components
from bot.chat.base import RefereeClient
from bot.chat.replay import report_files
from bot.chat.replies import picture_file, text_file
from bot.referee.board import board
from bot.referee.posts import Post
from bot.storage import outbox
from bot.storage.outbox import Pending

UNKNOWN_MESSAGE, TOO_MANY_EDITS = 10008, 30046
THREAD_CLOSED = (50083, 160005)
LONGEST_BACK_OFF = 300
log = logging.getLogger(__name__)
Channel = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel


class Outbox:
    """A channel has a task only while it has posts, so one that is slow or broken holds up no other."""

    def __init__(self, client: RefereeClient) -> None:
        self._client, self._database = client, client.referee.database
        self._senders: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()

    async def resume(self) -> None:
        for channel in await outbox.channels(self._database):
            self.wake(channel)

    def wake(self, channel: int) -> None:
        self._woken.add(channel)
        if channel not in self._senders and self._client.is_ready():
            self._senders[channel] = asyncio.create_task(self._drain(channel))

    def stop(self) -> None:
        for sender in self._senders.values():
            sender.cancel()

    async def _drain(self, channel: int) -> None:
        try:
            while channel in self._woken:
                self._woken.discard(channel)
                while pending := await outbox.first(self._database, channel):
                    if not await self._deliver(channel, pending):
                        return
                    await outbox.done(self._database, channel, pending)
        finally:
            del self._senders[channel]

    async def _deliver(self, channel: int, pending: Pending) -> bool:
        """False parks the channel, until its game's next action or a restart."""
        delay = 1
        versions = _versions(Post.model_validate_json(pending.post)) if pending.post else [None]
        while versions:
            try:
                await self._send(channel, pending, versions[0])
            except discord.HTTPException as error:
                if error.status in (401, 403, 404) or error.code in THREAD_CLOSED:
                    log.warning("Channel %d refuses posts, which will wait: %s", channel, error)
                    return False
                log.warning("Post %d failed: %s", pending.id, error)
                if error.status < 500 and error.status != 429:
                    versions = versions[1:]
                    continue
            except (OSError, aiohttp.ClientError) as error:
                log.warning("Post %d failed: %r", pending.id, error)
            except Exception:
                log.exception("Post %d cannot be made as it is.", pending.id)
                versions = versions[1:]
                continue
            else:
                return True
            await asyncio.sleep(delay)
            delay = min(LONGEST_BACK_OFF, delay * 3)
        log.error("Post %d cannot be made in any form, so it is dropped.", pending.id)
        return True

    async def _send(self, channel_id: int, pending: Pending, post: Post | None) -> None:
        if post and post.direct_to:
            # The channel has been pinged too, so closed direct messages lose nothing.
            with suppress(discord.HTTPException):
                direct = await self._client.create_dm(discord.Object(post.direct_to))
                await direct.send(post.text, nonce=_nonce(pending))
            return
        # An archived thread is not in the cache.
        channel = self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)
        if not isinstance(channel, Channel):
            raise TypeError(f"channel {channel_id} takes no messages")
        if channel.guild.unavailable or not channel.guild.me:
            raise ConnectionError("the server has not come back since a reconnection")
        await (self._post(channel, pending, post) if post else self._refresh_board(channel, pending))

    async def _post(self, channel: Channel, pending: Pending, post: Post) -> discord.Message:
        files: list[discord.File] = []
        if post.chronicle and channel.permissions_for(channel.guild.me).attach_files:
            referee = self._client.referee
            made = await referee.chronicler.report(await referee.by_id(channel.id, pending.game), patient=True)
            post, files = Post(text=made.text), [*report_files(made)]
        if channel.permissions_for(channel.guild.me).attach_files:
            if scene := post.scene:
                files.append(await picture_file(lambda: scene))
            if post.attachment:
                files.append(text_file("report.txt", post.attachment))
        view: Any = components.controls(pending.game, 0, post.controls)
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user) for user in post.pings]
        return await channel.send(
            post.text, files=files, view=view, allowed_mentions=mentions, silent=post.silent, nonce=_nonce(pending)
        )

    async def _refresh_board(self, channel: Channel, pending: Pending) -> None:
        post = board(await self._client.referee.by_id(channel.id, pending.game))
        if pending.board:
            if isinstance(channel, discord.Thread) and channel.archived:
                await channel.edit(archived=False)
            try:
                await channel.get_partial_message(pending.board).edit(
                    content=post.text,
                    view=components.controls(pending.game, 0, post.controls),
                    allowed_mentions=discord.AllowedMentions.none(),
                )
            except discord.HTTPException as error:
                if error.code not in (UNKNOWN_MESSAGE, TOO_MANY_EDITS):
                    raise
            else:
                return
        message = await self._post(channel, pending, post)
        await outbox.set_board(self._database, pending.game, message.id)
        if channel.permissions_for(channel.guild.me).pin_messages:
            with suppress(discord.HTTPException):  # the channel's pins may be full
                await message.pin()


def _versions(post: Post) -> Sequence[Post | None]:
    """If Discord will not take a post whole, its text may go without the files, or at least its ping."""
    bare = post.model_copy(update={"scene": None, "attachment": None, "chronicle": False})
    mentions = "".join(f" <@{user}>" for user in post.pings)
    return [
        post,
        bare,
        bare.model_copy(update={"text": f"A report could not be posted here; `/log` has it.{mentions}"}),
    ]


def _nonce(pending: Pending) -> str:
    return f"{pending.game}-{pending.id}"
