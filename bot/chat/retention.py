"""Noticing that a channel has been deleted or that a server has removed the bot, even while the bot was offline."""

import asyncio
import logging
from collections.abc import Iterable

import discord

from bot.chat.failures import SEND_ERRORS, UNKNOWN_CHANNEL
from bot.chat.interaction import RefereeClient
from bot.logs import describe
from bot.referee.retention import deleted_channels, removed_servers
from bot.storage import servers
from bot.storage.database import DiskFault

RETRY = 3600  # seconds after a sweep that failed
log = logging.getLogger(__name__)


async def check_channels(client: RefereeClient, channels: Iterable[int]) -> None:
    """Record which have been deleted. Discord is asked, since an archived thread is missing from the cache too."""
    for channel in channels:
        if client.get_channel(channel) is None:
            try:
                await client.fetch_channel(channel)
            except SEND_ERRORS as error:
                if isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL:
                    await deleted_channels.mark_deleted(client.referee, channel)


class Retention:
    """Records the deletions and removals that Discord reports, and sweeps daily for any that were missed."""

    def __init__(self, client: RefereeClient) -> None:
        self._client, self._referee = client, client.referee
        self._checking = asyncio.Lock()  # one server at a time, so that a start-up leaves requests for the posts
        self._to_check: set[int] = set()
        self._next_sweep: asyncio.TimerHandle | None = None
        self._sweeping: asyncio.Task[None] | None = None

    async def channel_deleted(self, channel: int, guild: int) -> None:
        await deleted_channels.mark_deleted(self._referee, channel)
        await self._check_server(guild)  # its archived threads go with it, and Discord says nothing of those

    async def thread_deleted(self, thread: int) -> None:
        await deleted_channels.mark_deleted(self._referee, thread)

    async def server_present(self, guild: int) -> None:
        await removed_servers.mark_present(self._referee, guild)
        if self._client.is_ready():  # until then, the first sweep is still to come
            await self._check_server(guild)

    async def server_removed(self, guild: int) -> None:
        await removed_servers.mark_removed(self._referee, guild)

    async def _check_server(self, guild: int) -> None:
        if guild in self._to_check:
            return
        self._to_check.add(guild)
        async with self._checking:
            self._to_check.discard(guild)
            await check_channels(self._client, await servers.channels_in_play(self._referee.database, guild))

    def sweep(self) -> None:
        """Look for removals and deleted channels now, and daily from now on."""
        self.stop()
        self._sweeping = asyncio.create_task(self._sweep())

    def stop(self) -> None:
        for pending in (self._next_sweep, self._sweeping):
            if pending:
                pending.cancel()

    async def _sweep(self) -> None:
        delay: float = RETRY
        try:
            known = await servers.known(self._referee.database)
            absent = await self._absent(known)
            next_due = await removed_servers.sweep(self._referee, absent)
            for guild in known - absent:
                if (cached := self._client.get_guild(guild)) and not cached.unavailable:
                    await self.server_present(guild)
            delay = next_due - self._referee.clock()
        except (*SEND_ERRORS, DiskFault) as error:
            log.warning("The check for servers that have removed the bot will be tried again (%s).", describe(error))
        except Exception:
            log.exception("The check for servers that have removed the bot failed, and will be tried again.")
        self._next_sweep = asyncio.get_running_loop().call_later(max(1, delay), self.sweep)

    async def _absent(self, known: set[int]) -> set[int]:
        """The known servers that the bot has left. Discord is asked, since the cache misses one lost while offline."""
        absent = set(known)
        if absent:
            absent -= {guild.id async for guild in self._client.fetch_guilds(limit=None, with_counts=False)}
        return absent - {guild.id for guild in self._client.guilds if guild.unavailable}  # an outage is no removal
