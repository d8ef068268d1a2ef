"""Makes each server's reports one at a time and keeps the latest, so that asking again costs nothing."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.core.errors import Refusal
from bot.core.viewers import PUBLIC
from bot.referee.match import Match
from bot.referee.records.export import export
from bot.referee.records.report.data import report_data
from bot.referee.records.report.game_report import GameReport, make_report
from bot.referee.workers.pool import WORKERS
from bot.storage import history
from bot.storage.database import Database
from bot.storage.history import Entry, Past

BYTES_KEPT = 24_000_000
LONGEST_QUEUE = 4  # for each server


class _Key(NamedTuple):
    server: int
    match: int
    version: Hashable


class ReportCache:
    def __init__(self, database: Database, with_past: Callable[[Match], Awaitable[tuple[Match, Past]]]) -> None:
        self._database, self._with_past = database, with_past
        self._finished: LRUCache[_Key, GameReport] = LRUCache(
            BYTES_KEPT, lambda report: len(report.gif) + len(report.page)
        )
        self._in_progress: dict[_Key, asyncio.Task[GameReport]] = {}
        # A report that is waiting holds none of its game's log in memory.
        self._server_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def report(self, match: Match, *, always_queue: bool = False) -> GameReport:
        """The report of any game, old or new. If the queue is long it is refused, unless `always_queue` is set."""
        info = match.info
        if info.phase == "lobby":
            raise Refusal("The game has not started, so there is nothing to report yet.")
        key = _Key(match.guild, match.id, (info.wait_number, await history.newest(self._database, match.id)))
        if report := self._finished.get(key):
            return report
        if key not in self._in_progress:
            queue = [other.match for other in self._in_progress if other.server == key.server]
            if (len(queue) >= LONGEST_QUEUE or match.id in queue) and not always_queue:
                raise Refusal("I am still drawing other reports. Ask again in a minute.")
            self._in_progress[key] = asyncio.create_task(self._make(key, match))
        return await asyncio.shield(self._in_progress[key])

    async def _make(self, key: _Key, match: Match) -> GameReport:
        try:
            async with self._server_locks.setdefault(key.server, asyncio.Lock()):
                entries = await history.entries(self._database, match.id, PUBLIC)
                frames = [frame for _, undone, frame in await history.frames(self._database, match.id) if not undone]
                match, past = await self._with_past(match)
                report = self._finished[key] = await WORKERS.run(
                    key.server, _draw, match, entries, frames, past, is_slow=True, is_urgent=False
                )
            return report
        finally:
            del self._in_progress[key]


def _draw(match: Match, entries: list[Entry], frames: list[str], past: Past) -> GameReport:
    return make_report(report_data(match, entries, frames, export(match, past)))
