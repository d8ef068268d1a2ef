"""Makes games' reports one at a time and keeps the latest, so that asking over and over cannot tie up the bot."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Any

from cachetools import LRUCache

from bot.core.errors import Refusal
from bot.core.viewers import PUBLIC
from bot.referee.match import Match
from bot.referee.records.report.game_report import GameReport, make_report, report_data
from bot.storage import history
from bot.storage.database import Database

BYTES_KEPT = 48_000_000
LONGEST_QUEUE = 4


class ReportCache:
    def __init__(self, database: Database, export: Callable[[Match], Awaitable[dict[str, Any]]]) -> None:
        self._database, self._export = database, export
        self._made: LRUCache[Hashable, GameReport] = LRUCache(BYTES_KEPT, lambda made: len(made.gif) + len(made.page))
        self._making: dict[tuple[int, Hashable], asyncio.Task[GameReport]] = {}
        self._press = asyncio.Lock()

    async def report(self, match: Match, *, patient: bool = False) -> GameReport:
        """Of any game, old or new. Only a patient caller may join a long queue."""
        info = match.info
        if info.phase == "lobby":
            raise Refusal("The game has not started, so there is nothing to report yet.")
        key = match.id, (info.wait_number, await history.newest(self._database, match.id))
        if made := self._made.get(key):
            return made
        if key not in self._making:
            busy = len(self._making) >= LONGEST_QUEUE or any(game == match.id for game, _ in self._making)
            if busy and not patient:
                raise Refusal("I am still drawing other reports. Ask again in a minute.")
            self._making[key] = asyncio.create_task(self._make(key, match))
        return await asyncio.shield(self._making[key])

    async def _make(self, key: tuple[int, Hashable], match: Match) -> GameReport:
        try:
            async with self._press:
                entries = await history.entries(self._database, match.id, PUBLIC)
                frames = [frame for _, undone, frame in await history.frames(self._database, match.id) if not undone]
                record = await self._export(match)
                made = self._made[key] = await asyncio.to_thread(
                    lambda: make_report(report_data(match, entries, frames, record))
                )
            return made
        finally:
            del self._making[key]
