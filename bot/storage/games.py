"""Loading a game, and committing all that one action did to it."""

from dataclasses import astuple, dataclass, field

import aiosqlite

from bot.core.errors import Stale
from bot.storage.database import Database
from bot.storage.history import Entry
from bot.storage.timers import DEADLINE


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    guild: int
    channel: int
    game: str
    desk: str
    state: str
    secrets: dict[int, str]  # those not yet revealed, by turn
    deadline: float | None


@dataclass(slots=True)
class Change:
    game_id: int | None  # None opens a new game
    guild: int
    channel: int
    game: str
    interaction: int | None
    user: int | None
    what: str
    at: float
    wait: int
    desk: str
    state: str | None = None
    entries: list[Entry] = field(default_factory=list)
    rolls: list[str] = field(default_factory=list)
    secrets: list[tuple[int, str, bool]] = field(default_factory=list)  # turn, secret, revealed
    checkpoint: bytes | None = None
    rewound_to: int | None = None
    posts: list[str | None] = field(default_factory=list)
    timers: dict[int, float | None] = field(default_factory=dict)  # by user; a DEADLINE entry clears the rest


async def load(database: Database, column: str, value: int) -> StoredGame | None:
    """The newest game in a channel, or the game with an id."""
    where = {"channel": "channel = ?", "id": "id = ?"}[column]
    columns = "id, guild, channel, game, desk, state, (SELECT due FROM timers WHERE game = games.id AND user = ?)"
    rows = await database.rows(f"SELECT {columns} FROM games WHERE {where} ORDER BY id DESC LIMIT 1", DEADLINE, value)
    if not rows:
        return None
    game_id, guild, channel, game, desk, state, deadline = rows[0]
    secrets = await database.rows("SELECT turn, secret FROM secrets WHERE game = ? AND NOT revealed", game_id)
    return StoredGame(game_id, guild, channel, game, desk, state, {row[0]: row[1] for row in secrets}, deadline)


async def last_checkpoint(database: Database, game_id: int) -> tuple[int, bytes] | None:
    rows = await database.rows(
        "SELECT wait, snapshot FROM checkpoints WHERE game = ? ORDER BY wait DESC LIMIT 1", game_id
    )
    return (rows[0][0], rows[0][1]) if rows else None


async def forget_interactions(database: Database) -> None:
    """For a simulated Discord, which starts its ids again each time it is started."""
    await database.rows("UPDATE actions SET interaction = NULL")


async def commit(database: Database, change: Change) -> int:
    """One action is one transaction. Returns the game's id."""
    async with database.transaction() as sql:
        game = await _save_snapshot(sql, change)
        logged = await sql.execute(
            "INSERT OR IGNORE INTO actions (game, interaction, user, what, at) VALUES (?, ?, ?, ?, ?)",
            (game, change.interaction, change.user, change.what, change.at),
        )
        if not logged.rowcount:
            raise Stale("That has already been done.")
        if change.rewound_to is not None:
            for statement in _REWIND:
                await sql.execute(statement, (game, change.rewound_to))
        if DEADLINE in change.timers:
            await sql.execute("DELETE FROM timers WHERE game = ?", (game,))
        wait = change.wait
        batches = {
            "INSERT INTO events (game, wait, turn, step, audience, outcome, working, routine, data)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)": [(wait, *astuple(entry)) for entry in change.entries],
            "INSERT INTO rolls (game, wait, data) VALUES (?, ?, ?)": [(wait, roll) for roll in change.rolls],
            "INSERT INTO secrets VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET revealed = 1": change.secrets,
            "INSERT INTO checkpoints VALUES (?, ?, ?)": [(wait, change.checkpoint)] if change.checkpoint else [],
            "INSERT INTO outbox (game, channel, post) VALUES (?, ?, ?)": [(change.channel, p) for p in change.posts],
            "DELETE FROM timers WHERE game = ? AND user = ?": [(user,) for user in change.timers],
            "INSERT INTO timers VALUES (?, ?, ?)": [(user, due) for user, due in change.timers.items() if due],
        }
        for statement, rows in batches.items():
            if rows:
                await sql.executemany(statement, [(game, *row) for row in rows])
    return game


_REWIND = (
    "UPDATE events SET undone = 1 WHERE game = ? AND wait >= ?",
    "UPDATE rolls SET undone = 1 WHERE game = ? AND wait >= ?",
    "DELETE FROM checkpoints WHERE game = ? AND wait >= ?",
)


async def _save_snapshot(sql: aiosqlite.Connection, change: Change) -> int:
    if change.game_id is None:
        created = await sql.execute(
            "INSERT INTO games (guild, channel, game, desk, state) VALUES (?, ?, ?, ?, ?)",
            (change.guild, change.channel, change.game, change.desk, change.state),
        )
        return created.lastrowid or 0
    await sql.execute(
        "UPDATE games SET desk = ?, state = coalesce(?, state) WHERE id = ?",
        (change.desk, change.state, change.game_id),
    )
    return change.game_id
