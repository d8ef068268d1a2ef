"""Makes games' reports one at a time and keeps the latest, so that asking over and over cannot tie up the bot."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any

from cachetools import LRUCache

from bot.core.errors import Refusal
from bot.core.viewers import PUBLIC
from bot.referee.match import Match
from bot.referee.records.report.data import report_data
from bot.referee.records.report.game_report import GameReport, make_report
from bot.storage import history
from bot.storage.database import Database

BYTES_KEPT = 48_000_000
LONGEST_QUEUE = 4


class ReportCache:
    def __init__(self, database: Database, export: Callable[[Match], Awaitable[dict[str, Any]]]) -> None:
        self._database, self._export_game = database, export
        self._finished: LRUCache[Hashable, GameReport] = LRUCache(
            BYTES_KEPT, lambda report: len(report.gif) + len(report.page)
        )
        self._in_progress: dict[tuple[int, Hashable], asyncio.Task[GameReport]] = {}
        self._one_at_a_time = asyncio.Lock()

    async def report(self, match: Match, *, always_queue: bool = False) -> GameReport:
        """The report of any game, old or new. If the queue is long it is refused, unless `always_queue` is set."""
        info = match.info
        if info.phase == "lobby":
            raise Refusal("The game has not started, so there is nothing to report yet.")
        key = match.id, (info.wait_number, await history.newest(self._database, match.id))
        if report := self._finished.get(key):
            return report
        if key not in self._in_progress:
            busy = len(self._in_progress) >= LONGEST_QUEUE or any(game == match.id for game, _ in self._in_progress)
            if busy and not always_queue:
                raise Refusal("I am still drawing other reports. Ask again in a minute.")
            self._in_progress[key] = asyncio.create_task(self._make(key, match))
        return await asyncio.shield(self._in_progress[key])

    async def _make(self, key: tuple[int, Hashable], match: Match) -> GameReport:
        try:
            async with self._one_at_a_time:
                entries = await history.entries(self._database, match.id, PUBLIC)
                frames = [frame for _, undone, frame in await history.frames(self._database, match.id) if not undone]
                export = await self._export_game(match)
                report = self._finished[key] = await asyncio.to_thread(
                    lambda: make_report(report_data(match, entries, frames, export))
                )
            return report
        finally:
            del self._in_progress[key]
