"""Makes games' reports one at a time and keeps the latest, so that asking over and over cannot tie up the bot."""

import asyncio
import json
from collections.abc import Hashable

from cachetools import LRUCache

from bot.core.errors import Refusal
from bot.referee.chronicle import Chronicle, chronicle
from bot.referee.export import export
from bot.referee.frames import REPLAY
from bot.referee.match import Match
from bot.storage import history
from bot.storage.database import Database

BYTES_KEPT = 48_000_000
LONGEST_QUEUE = 4


class Chronicler:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._made: LRUCache[Hashable, Chronicle] = LRUCache(BYTES_KEPT, lambda made: len(made.gif) + len(made.page))
        self._making: dict[tuple[int, Hashable], asyncio.Task[Chronicle]] = {}
        self._press = asyncio.Lock()

    async def report(self, match: Match, *, patient: bool = False) -> Chronicle:
        """Of any game, old or new. Only a patient caller may join a long queue."""
        desk = match.desk
        if desk.phase == "lobby":
            raise Refusal("The game has not started, so there is nothing to report yet.")
        key = match.id, (desk.wait, desk.house_rolls, hash(match.state.model_dump_json()))
        if made := self._made.get(key):
            return made
        if key not in self._making:
            busy = len(self._making) >= LONGEST_QUEUE or any(game == match.id for game, _ in self._making)
            if busy and not patient:
                raise Refusal("Other reports are being drawn just now. Ask again in a minute.")
            self._making[key] = asyncio.create_task(self._make(key, match))
        return await asyncio.shield(self._making[key])

    async def _make(self, key: tuple[int, Hashable], match: Match) -> Chronicle:
        try:
            async with self._press:
                entries = await history.entries(self._database, match.id, [REPLAY])
                rolls = await history.rolls(self._database, match.id)
                secrets = await history.secrets(self._database, match.id)
                made = self._made[key] = await asyncio.to_thread(
                    lambda: chronicle(match, entries, export(match, entries, map(json.loads, rolls), secrets))
                )
            return made
        finally:
            del self._making[key]
