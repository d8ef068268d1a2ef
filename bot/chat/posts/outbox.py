"""Sends what the referee has committed: in order within a channel, and at least once."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.chat.failures import Failure, classify, may_be_the_upload
from bot.chat.interaction import RefereeClient
from bot.chat.posts.sender import Sender
from bot.core import stored
from bot.core.text import plain
from bot.logs import describe
from bot.referee.clock import pings
from bot.referee.match import Match
from bot.referee.posts.board import board
from bot.referee.posts.post import MESSAGE_LIMIT, Post
from bot.referee.retention import deleted_channels
from bot.storage import outbox, timers
from bot.storage.database import DiskFault
from bot.storage.outbox import Pending

# The first and longest delays, in seconds. Discord bans an address that is refused too often.
BACK_OFF = {Failure.TEMPORARY: (1, 60), Failure.FORBIDDEN: (60, 3600)}
log = logging.getLogger(__name__)


class Outbox:
    """Sends each channel's posts in a task of its own, so that a slow or broken channel holds up no other."""

    def __init__(self, client: RefereeClient, nonce_prefix: str) -> None:
        self._referee, self._database = client.referee, client.referee.database
        self._sender = Sender(client, nonce_prefix)
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self._delays: dict[int, float] = {}
        self._sent: set[int] = set()  # posts that have gone and are not yet on record, as a full disk may leave them
        self._failed_uploads: dict[int, int] = {}  # each channel's latest, by post
        self._stopped = False

    @property
    def tasks(self) -> set[asyncio.Task[None]]:
        return set(self._tasks.values())

    async def resume(self, guild: int | None = None) -> None:
        """Wake every channel that has posts waiting, on one server or on all."""
        for channel in await outbox.channels(self._database, guild):
            self.wake(channel)

    def wake(self, channel: int) -> None:
        """Start sending a channel's posts now, even if it was waiting to retry."""
        self._woken.add(channel)
        if channel not in self._tasks and not self._stopped:
            self._tasks[channel] = asyncio.create_task(self._drain(channel))

    def stop(self) -> None:
        self._stopped = True
        for sender in self._tasks.values():
            sender.cancel()

    async def _drain(self, channel: int) -> None:
        """Send a channel's posts, and again if it is woken meanwhile."""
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
            del self._tasks[channel]

    async def _send_all(self, channel: int) -> None:
        while pending := await outbox.first(self._database, channel):
            post, match = await self._read(channel, pending)
            if post and pending.id not in self._sent:
                await self._deliver(channel, pending, post)
                self._sent.add(pending.id)
            due = post.due if post else None
            if match and due and due.allowed:
                await pings.start_clock(self._referee, match, due.at)
            await outbox.done(self._database, channel, pending)
            self._sent.discard(pending.id)
            if due:
                self._referee.on_timer(due.at)  # its timers were passed over while the ping waited
            if self._delays.pop(channel, None):
                log.info("Channel %d is taking posts again.", channel)
        if computer_due := await timers.computer_due(self._database, channel):
            self._referee.on_timer(computer_due)  # it was passed over while the posts waited

    async def _back_off(self, channel: int, error: Exception) -> None:
        """Schedule a retry after a failure, with a longer delay each time."""
        failure = classify(error)
        if failure is Failure.CHANNEL_DELETED:
            with suppress(DiskFault):
                await deleted_channels.mark_deleted(self._referee, channel)
                self._delays.pop(channel, None)
                log.warning("Channel %d has been deleted. Its clock is stopped, and its game is kept.", channel)
                return
        await self._hold_clock(channel)
        first, longest = BACK_OFF.get(failure, BACK_OFF[Failure.FORBIDDEN])
        delay = min(longest, max(first, 3 * self._delays.get(channel, 0)))
        delay = max(delay, getattr(error, "retry_after", 0))
        self._delays[channel] = delay
        self._retries[channel] = asyncio.get_running_loop().call_later(delay, self.wake, channel)
        log.warning("Posts to channel %d will be tried again in %.0f s (%s).", channel, delay, describe(error))

    async def _hold_clock(self, channel: int) -> None:
        """Stop the channel's deadline from running while its ping cannot be sent."""
        was_woken = channel in self._woken
        try:
            await pings.hold_clock(self._referee, channel)
        except Exception as error:  # its timers still wait for the ping
            log.warning("The clock of channel %d cannot be held (%s).", channel, describe(error))
        if not was_woken:  # the board's change is no reason to try again at once
            self._woken.discard(channel)

    async def _read(self, channel: int, pending: Pending) -> tuple[Post | None, Match | None]:
        """The post as it should go now, or None if it is to be dropped; and its game, if it shows a deadline."""
        try:
            if not pending.post:
                return board(await self._referee.by_id(channel, pending.game)), None
            post = stored.load(Post, pending.post)
            if not post.due:
                return post, None
            match = await self._referee.by_id(channel, pending.game)
            return await pings.up_to_date(self._referee, match, post), match
        except DiskFault:
            raise
        except Exception:
            log.exception("Post %d of game %d cannot be read, so it is dropped.", pending.id, pending.game)
            return None, None

    async def _deliver(self, channel: int, pending: Pending, post: Post) -> None:
        """Send the post, or the best fallback that Discord takes. Raises if it should be tried again later."""
        for version in _fallbacks(post, is_board=not pending.post):
            try:
                await self._send(channel, pending, version)
                return
            except Exception as error:
                if classify(error) is not Failure.BAD_POST:
                    raise
                is_our_bug = not isinstance(error, discord.HTTPException)
                level = logging.ERROR if is_our_bug else logging.WARNING
                log.log(
                    level, "Post %d cannot be made as it is (%s).", pending.id, describe(error), exc_info=is_our_bug
                )
        log.error("Post %d of game %d cannot be made in any form, so it is dropped.", pending.id, pending.game)

    async def _send(self, channel: int, pending: Pending, post: Post) -> None:
        """Send one post. If its upload fails twice, try its text alone; in an outage that fails too, and all waits."""
        try:
            await self._sender.send(channel, pending, post)
        except Exception as error:
            if not (may_be_the_upload(error) and (post.scene or post.attachment or post.game_report)):
                raise
            if self._failed_uploads.get(channel) != pending.id:
                self._failed_uploads[channel] = pending.id
                raise
            await self._sender.send(channel, pending, _without_files(post))
            log.warning("Post %d has gone without its files (%s).", pending.id, describe(error))


def _without_files(post: Post) -> Post:
    noted = f"{post.text}\n-# The files could not be uploaded. See `/map` and `/log`."
    text = noted if (post.scene or post.attachment) and len(noted) <= MESSAGE_LIMIT else post.text
    return post.model_copy(update={"text": text, "scene": None, "attachment": None, "game_report": False})


def _fallbacks(post: Post, *, is_board: bool) -> Sequence[Post]:
    """The forms of a post to try, best first: whole, without files, as a file, and as a bare notice."""
    text_only = _without_files(post)
    if is_board:
        return [post, text_only.model_copy(update={"text": "The board could not be posted here; `/status` has it."})]
    notice = "A report could not be posted here; `/log` has it." + "".join(f" <@{user}>" for user in post.pings)
    notice_only = text_only.model_copy(update={"text": notice})
    as_file = notice_only.model_copy(
        update={"scene": post.scene, "attachment": post.attachment or plain(post.text) + "\n"}
    )
    return [post, text_only, as_file, notice_only]
