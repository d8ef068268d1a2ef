"""Reading a game's log. It is kept beside the snapshot, and never replayed."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from bot.storage.database import Database, DiskFault


@dataclass(frozen=True, slots=True)
class Entry:
    """An event as it was told at the time, with its facts as JSON."""

    turn: int
    step: str
    audience: str | None
    outcome: str
    working: str
    routine: bool
    data: str


async def entries(
    database: Database, game: int, sides: Collection[str], *, turn: int | None = None, after: int = 0
) -> list[Entry]:
    """What everybody saw, and what was told to these sides alone."""
    rows = await database.rows(
        "SELECT turn, step, audience, outcome, working, routine, data FROM events"
        " WHERE game = ? AND id > ? AND NOT undone AND turn = coalesce(?, turn)"
        " AND (audience IS NULL OR audience IN (SELECT value FROM json_each(?))) ORDER BY id",
        *(game, after, turn, json.dumps(list(sides))),
    )
    return [Entry(*row) for row in rows]


async def since_last_visit(database: Database, game: int, user: int, sides: Collection[str]) -> list[Entry]:
    [(seen, newest)] = await database.rows(
        "SELECT coalesce((SELECT event FROM visits WHERE game = ?1 AND user = ?2), 0),"
        " coalesce((SELECT max(id) FROM events WHERE game = ?1), 0)",
        *(game, user),
    )
    if seen == newest:
        return []
    with suppress(DiskFault):  # the panel can still be read
        await database.rows("INSERT OR REPLACE INTO visits VALUES (?, ?, ?)", game, user, newest)
    return await entries(database, game, sides, after=seen)


async def rolls(database: Database, game: int) -> list[str]:
    rows = await database.rows("SELECT data FROM rolls WHERE game = ? AND NOT undone ORDER BY id", game)
    return [row[0] for row in rows]


async def secrets(database: Database, game: int) -> list[tuple[int, str, bool]]:
    rows = await database.rows("SELECT turn, secret, revealed FROM secrets WHERE game = ? ORDER BY rowid", game)
    return [(turn, secret, bool(revealed)) for turn, secret, revealed in rows]
