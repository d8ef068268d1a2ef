"""Matches by id: loading them, keeping the latest in memory, and locking them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.core import stored
from bot.core.errors import Refusal
from bot.games import GAMES
from bot.referee.match import Match
from bot.referee.match_info import MatchInfo
from bot.referee.upgrades import upgrade
from bot.storage import games, rewriting
from bot.storage.database import Database

MATCHES_IN_MEMORY = 64  # every full garbage collection walks them, and holds up all games while it does
MATCHES_WITH_VIEW_CACHES = 12  # for the same reason: what is worked out from a match outweighs the match


class MatchStore:
    """Loads, caches and locks matches. A match and its children share one lock, taken after the channel's."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._matches: LRUCache[int, Match] = LRUCache(MATCHES_IN_MEMORY)
        self._newest: LRUCache[int, int] = LRUCache(MATCHES_IN_MEMORY)  # match ids, by channel
        self._with_view_caches: dict[int, Match] = {}  # the longest unused first
        self._channel_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._family_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def in_memory(self, channel: int) -> Match | None:
        """The channel's newest match, if it can be had without waiting."""
        match = self._matches.get(self._newest.get(channel, 0))
        if match:
            self.keep(match)
        return match

    @asynccontextmanager
    async def locked(self, channel: int, other: int | None = None) -> AsyncIterator[int | None]:
        """Hold off all other work on a channel, and on the family of its newest match. Gives that match's id.

        With `other`, that channel is held too. Locks are taken in one order, so that two holders cannot deadlock.
        """
        channels = sorted({channel, other or channel})
        async with AsyncExitStack() as held:
            for each in channels:
                await held.enter_async_context(self._channel_locks.setdefault(each, asyncio.Lock()))
            newest = {each: found for each in channels if (found := await self._newest_in(each))}
            for family in sorted({family for _, family in newest.values()}):
                await held.enter_async_context(self._family_locks.setdefault(family, asyncio.Lock()))
            for each, (match_id, _) in newest.items():
                self._newest[each] = match_id
            yield newest[channel][0] if channel in newest else None

    async def _newest_in(self, channel: int) -> tuple[int, int] | None:
        """The id of the channel's newest match, and its family."""
        match = self.in_memory(channel)
        return (match.id, match.family) if match else await games.newest_in(self._database, channel)

    async def get(self, match_id: int | None) -> Match | None:
        """A match, from memory if it is there. Its family must be locked."""
        if match_id is None:
            return None
        match = self._matches.get(match_id) or await self.read(match_id)
        if match:
            self.keep(match)
        return match

    async def read(self, match_id: int) -> Match | None:
        """A fresh copy from the database, which is first upgraded if an earlier release wrote it."""
        row = await games.load(self._database, match_id)
        if row is None:
            return None
        if row.format > stored.FORMAT:
            raise Refusal("This game was saved by a newer release of Airboss. Its host must upgrade to open it.")
        game = GAMES[row.game]
        if row.format < stored.FORMAT:
            steps = partial(upgrade, game=game, written_in=row.format)
            await rewriting.rewrite(self._database, match_id, row.format, steps)
            return await self.read(match_id)
        info, state = stored.load(MatchInfo, row.info), stored.load(game.state_type, row.state)
        return Match(row.id, row.guild, row.channel, game, info, state, row.secrets, row.deadline, row.parent)

    def keep(self, match: Match) -> None:
        """Cache a match. Only the most recently used keep their view caches."""
        match.settle()
        self._with_view_caches.pop(match.id, None)
        self._matches[match.id] = self._with_view_caches[match.id] = match
        if len(self._with_view_caches) > MATCHES_WITH_VIEW_CACHES:
            self._with_view_caches.pop(next(iter(self._with_view_caches))).view_caches.clear()

    def drop(self, match_id: int | None, channel: int) -> None:
        """Forget a match, and which one is the channel's newest, since the database may be about to differ."""
        self._matches.pop(match_id or 0, None)
        self._newest.pop(channel, None)

    def drop_channel(self, channel: int) -> None:
        """Forget all of a channel's matches. An earlier one becomes the newest again if a later one is deleted."""
        for match in list(self._matches.values()):
            if match.channel == channel:
                del self._matches[match.id]
        self._newest.pop(channel, None)

    def keep_committed(self, match: Match, *, is_newest: bool) -> None:
        self.keep(match)
        if is_newest:
            self._newest[match.channel] = match.id

    def clear(self) -> None:
        self._matches.clear()
        self._newest.clear()
