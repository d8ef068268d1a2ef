"""Deadlines and reminders, as rows."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from bot.storage.database import Database
from bot.storage.outbox import ALLOWED

DEADLINE = 0  # in place of the user to remind
COMPUTER = -1  # likewise: the computer has something to do
HEARTBEATS = "heartbeats"  # the setting that says when each shard was last connected
_SHARD = "(guild >> 22) % ?"  # Discord's formula, given the number of shards


@dataclass(frozen=True, slots=True)
class Timer:
    game: int
    channel: int
    user: int
    due: float
    guild: int


async def earliest(
    database: Database,
    shards: Sequence[bool],
    but: Collection[Timer],
    busy_games: Collection[int] = (),
    busy_guilds: Collection[int] = (),
) -> Timer | None:
    """Among the games whose shards are connected, and whose pings have been delivered.

    The computer waits for all of its channel's posts, so that it plays no faster than Discord takes them.
    """
    rows = await database.rows(
        "SELECT timers.game, channel, user, due, guild FROM timers JOIN games ON games.id = timers.game"
        f" WHERE {_SHARD} IN (SELECT key FROM json_each(?) WHERE value)"
        " AND timers.game NOT IN (SELECT value FROM json_each(?)) AND guild NOT IN (SELECT value FROM json_each(?))"
        " AND NOT EXISTS (SELECT 1 FROM outbox WHERE outbox.channel = games.channel"
        f" AND (timers.user = {COMPUTER} OR {ALLOWED} IS NOT NULL))"
        " ORDER BY due LIMIT ?",
        *(len(shards), json.dumps(shards), json.dumps([*busy_games]), json.dumps([*busy_guilds]), len(but) + 1),
    )
    return next((timer for row in rows if (timer := Timer(*row)) not in but), None)


async def computer_due(database: Database, channel: int) -> float | None:
    """When the computer is due in this channel's games, if it is."""
    [(due,)] = await database.rows(
        "SELECT min(due) FROM games JOIN timers ON games.id = timers.game WHERE channel = ? AND user = ?",
        *(channel, COMPUTER),
    )
    return None if due is None else float(due)


async def beat(database: Database, now: float, patience: float, shards: Sequence[bool]) -> dict[int, float]:
    """Record which shards are connected. Returns each silence longer than `patience`, and extends timers by it."""

    def write(sql: Connection) -> dict[int, float]:
        rows = sql.execute("SELECT value FROM settings WHERE key = ?", (HEARTBEATS,)).fetchall()
        beats: list[float] = json.loads(rows[0][0]) if rows else []
        # If the number of shards has changed, all the old ones are settled now.
        regrouped = len(beats) != len(shards)
        outages = {
            shard: now - last
            for shard, last in enumerate(beats)
            if (regrouped or shards[shard]) and now - last > patience
        }
        for shard, silence in outages.items():
            games = f"FROM games WHERE id IN (SELECT game FROM timers) AND {_SHARD} = ?"
            where = len(beats), shard
            sql.execute(f"UPDATE timers SET due = due + ? WHERE game IN (SELECT id {games})", (silence, *where))
            sql.execute(f"INSERT INTO outbox (game, channel) SELECT id, channel {games}", where)
        beats = [now if up or regrouped else beats[shard] for shard, up in enumerate(shards)]
        sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (HEARTBEATS, json.dumps(beats)))
        return outages

    return await database.transaction(write)
