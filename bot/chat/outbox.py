"""Sends what the referee has committed: in order within a channel, and at least once."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import discord

from bot.chat import components
from bot.chat.base import RefereeClient
from bot.chat.chronicle_files import report_files
from bot.chat.failures import TOO_MANY_EDITS, UNKNOWN_MESSAGE, UNSENT, Failure, judge
from bot.chat.replies import picture_file, text_file
from bot.core.text import plain
from bot.logs import describe
from bot.referee.board import board
from bot.referee.posts import Post
from bot.storage import outbox
from bot.storage.database import DiskFault
from bot.storage.outbox import Pending

# The first and longest delays, in seconds. Discord bans an address that is refused too often.
BACK_OFF = {Failure.PASSING: (1, 60), Failure.BARRED: (60, 3600)}
log = logging.getLogger(__name__)
Channel = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel


class Outbox:
    """A channel has a task only while it is sending, so one that is slow or broken holds up no other."""

    def __init__(self, client: RefereeClient) -> None:
        self._client, self._database = client, client.referee.database
        self._senders: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._delays: dict[int, float] = {}
        # What has gone and is not yet on record, as a full disk may leave it: posts, and new boards by game.
        self._sent: set[int] = set()
        self._boards: dict[int, int] = {}
        self._stopped = False

    @property
    def senders(self) -> set[asyncio.Task[None]]:
        return set(self._senders.values())

    async def resume(self, guild: int | None = None) -> None:
        for channel in await outbox.channels(self._database, guild):
            self.wake(channel)

    def wake(self, channel: int) -> None:
        self._woken.add(channel)
        if channel not in self._senders and not self._stopped:
            self._senders[channel] = asyncio.create_task(self._drain(channel))

    def stop(self) -> None:
        self._stopped = True
        for sender in self._senders.values():
            sender.cancel()

    async def _drain(self, channel: int) -> None:
        try:
            while channel in self._woken:
                self._woken.discard(channel)
                if retry := self._retries.pop(channel, None):
                    retry.cancel()
                try:
                    await self._send_all(channel)
                except Exception as error:
                    await self._back_off(channel, error)
        finally:
            del self._senders[channel]

    async def _send_all(self, channel: int) -> None:
        while pending := await outbox.first(self._database, channel):
            if pending.id not in self._sent:
                await self._deliver(channel, pending)
                self._sent.add(pending.id)
            await outbox.done(self._database, channel, pending)
            self._sent.discard(pending.id)
            if self._delays.pop(channel, None):
                log.info("Channel %d is taking posts again.", channel)

    async def _back_off(self, channel: int, error: Exception) -> None:
        failure = judge(error)
        if failure is Failure.GONE:
            with suppress(DiskFault):
                await outbox.abandon(self._database, channel)
                self._delays.pop(channel, None)
                log.warning("Channel %d has been deleted. Its clock is stopped, and its game is kept.", channel)
                return
        first, longest = BACK_OFF.get(failure, BACK_OFF[Failure.BARRED])
        delay = min(longest, max(first, 3 * self._delays.get(channel, 0)))
        self._delays[channel] = delay = max(delay, getattr(error, "retry_after", 0))
        self._retries[channel] = asyncio.get_running_loop().call_later(delay, self.wake, channel)
        log.warning("Posts to channel %d will be tried again in %.0f s (%s).", channel, delay, describe(error))

    async def _deliver(self, channel: int, pending: Pending) -> None:
        """Raises if the post should be tried again."""
        try:
            if pending.post:
                post = Post.model_validate_json(pending.post)
            else:
                post = board(await self._client.referee.by_id(channel, pending.game))
        except DiskFault:
            raise
        except Exception:
            log.exception("Post %d of game %d cannot be read, so it is dropped.", pending.id, pending.game)
            return
        for version in _versions(post, is_board=not pending.post):
            try:
                await self._send(channel, pending, version)
                return
            except Exception as error:
                if judge(error) is not Failure.UNFIT:
                    raise
                ours = not isinstance(error, discord.HTTPException)
                level = logging.ERROR if ours else logging.WARNING
                log.log(level, "Post %d cannot be made as it is (%s).", pending.id, describe(error), exc_info=ours)
        log.error("Post %d of game %d cannot be made in any form, so it is dropped.", pending.id, pending.game)

    async def _send(self, channel_id: int, pending: Pending, post: Post) -> None:
        if post.direct_to:
            # The channel has been pinged too, so closed direct messages lose nothing.
            with suppress(*UNSENT):
                direct = await self._client.create_dm(discord.Object(post.direct_to))
                await direct.send(post.text, nonce=_nonce(pending))
            return
        # An archived thread is not in the cache.
        channel = self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)
        if not isinstance(channel, Channel):
            raise TypeError(f"channel {channel_id} takes no messages")
        if channel.guild.unavailable or not channel.guild.me or not getattr(channel, "parent", True):
            raise ConnectionError("the server has not come back since a reconnection")
        if not pending.post:
            await self._refresh_board(channel, pending, post)
            return
        try:
            await self._post(channel, pending, post)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:  # which means that an earlier try arrived, and has been deleted
                raise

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

    async def _refresh_board(self, channel: Channel, pending: Pending, post: Post) -> None:
        current = self._boards.get(pending.game, pending.board)
        message = await self._edit_board(channel, current, pending.game, post) if current else None
        if message is None:
            message = await self._post(channel, pending, post)
            self._boards[pending.game] = message.id
            if message.content != post.text:  # the nonce has brought back an earlier try
                await self._edit_board(channel, message.id, pending.game, post)
        if message.id != pending.board:
            await outbox.set_board(self._database, pending.game, message.id)
            del self._boards[pending.game]
            if pending.board:
                with suppress(*UNSENT):
                    await channel.get_partial_message(pending.board).delete()
        if not message.pinned and channel.permissions_for(channel.guild.me).pin_messages:
            with suppress(*UNSENT):  # the channel's pins may be full; the next edit tries again
                await message.pin()

    async def _edit_board(self, channel: Channel, message: int, game: int, post: Post) -> discord.Message | None:
        """None if it has been deleted, or Discord will take no more edits of so old a message."""
        if isinstance(channel, discord.Thread) and channel.archived:
            await channel.edit(archived=False)
        try:
            return await channel.get_partial_message(message).edit(
                content=post.text,
                view=components.controls(game, 0, post.controls),
                allowed_mentions=discord.AllowedMentions.none(),
            )
        except discord.RateLimited:  # this is how too many edits arrive when they come as a 429
            return None
        except discord.HTTPException as error:
            if error.code in (UNKNOWN_MESSAGE, TOO_MANY_EDITS):
                return None
            raise


def _versions(post: Post, *, is_board: bool) -> Sequence[Post]:
    """If Discord will not take a post whole, its text may go without the files, or in one, or at least its ping."""
    bare = post.model_copy(update={"scene": None, "attachment": None, "chronicle": False})
    if is_board:
        return [post, bare.model_copy(update={"text": "The board could not be posted here; `/status` has it."})]
    notice = "A report could not be posted here; `/log` has it." + "".join(f" <@{user}>" for user in post.pings)
    least = bare.model_copy(update={"text": notice})
    filed = least.model_copy(update={"scene": post.scene, "attachment": post.attachment or plain(post.text) + "\n"})
    return [post, bare, filed, least]


def _nonce(pending: Pending) -> str:
    """A new board is known by the one that it replaces, since a later row may take over a failed try."""
    return f"{pending.game}-{pending.id}" if pending.post else f"{pending.game}b{(pending.board or 0) % 10**15}"
