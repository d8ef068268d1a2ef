"""Loading a game, and committing all that one action did to it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from sqlite3 import Connection

from bot.core.errors import Refusal, Stale
from bot.core.stored import FORMAT
from bot.storage import chains, game_rows
from bot.storage.batches import rows_of_lines
from bot.storage.compressing import FAST, compress, decompress
from bot.storage.database import Database
from bot.storage.history import Checkpoint, Entry, Past, event_rows
from bot.storage.timers import DEADLINE

MOST_GAMES = 500  # unfinished, on one server
IDLE_DAYS = 30  # after which one no longer counts, so that abandoned games cannot fill a server


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    guild: int
    channel: int
    parent: int | None
    game: str
    format: int
    info: str
    state: str
    secrets: dict[int, str]  # those not yet revealed, by turn
    deadline: float | None


@dataclass(slots=True)
class Change:
    """All that one action did to one game."""

    game_id: int | None  # None opens a new game
    parent: int | None
    guild: int
    channel: int
    game: str
    user: int | None
    what: str
    at: float
    wait: int
    headline: str
    info: str
    state: str | None = None
    awaited: set[int] | None = None  # if they have changed
    over: bool = False
    moved: bool = False  # to `channel`, from a deleted one
    past: Past | None = None  # what a restored game brings with it
    entries: list[Entry] = field(default_factory=list)
    permanent_entries: list[Entry] = field(default_factory=list)  # of no wait, so that no rewind undoes them
    rolls: list[str] = field(default_factory=list)
    frames: list[str] = field(default_factory=list)
    secrets: list[tuple[int, str, bool]] = field(default_factory=list)  # turn, secret, revealed
    checkpoint: Checkpoint | None = None
    rewound_to: int | None = None
    posts: list[str | None] = field(default_factory=list)
    timers: dict[int, float | None] = field(default_factory=dict)  # by user; a DEADLINE entry clears the rest


async def load(database: Database, game: int) -> StoredGame | None:
    rows = await database.rows(
        "SELECT id, guild, channel, parent, game, format, info, state,"
        " (SELECT json_group_object(turn, secret) FROM secrets WHERE game = games.id AND NOT revealed),"
        " (SELECT due FROM timers WHERE game = games.id AND user = ?) FROM games WHERE id = ?",
        *(DEADLINE, game),
    )
    if not rows:
        return None
    _, guild, channel, parent, kind, written_in, info, state, secrets, deadline = rows[0]
    by_turn = {int(turn): secret for turn, secret in json.loads(secrets).items()}
    return StoredGame(game, guild, channel, parent, kind, written_in, info, decompress(state), by_turn, deadline)


async def newest_in(database: Database, channel: int) -> tuple[int, int] | None:
    """The id of a channel's newest game, and that of its parent or, if it has none, its own."""
    query = "SELECT id, coalesce(parent, id) FROM games WHERE channel = ? ORDER BY id DESC LIMIT 1"
    rows = await database.rows(query, channel)
    return (rows[0][0], rows[0][1]) if rows else None


async def family_of(database: Database, game: int) -> int | None:
    """The id of a game's parent or, if it has none, its own."""
    rows = await database.rows("SELECT coalesce(parent, id) FROM games WHERE id = ?", game)
    return int(rows[0][0]) if rows else None


async def in_channel(database: Database, channel: int) -> list[tuple[int, str]]:
    """Each game's id and headline, oldest first."""
    rows = await database.rows("SELECT id, headline FROM games WHERE channel = ? ORDER BY id", channel)
    return [(game, headline) for game, headline in rows]


async def awaiting(database: Database, guild: int, user: int) -> list[tuple[int, str, float | None]]:
    """The channel, headline and deadline of each game that waits for a player, the most pressing first."""
    rows = await database.rows(
        "SELECT channel, headline, due FROM awaited JOIN games ON games.id = awaited.game"
        " LEFT JOIN timers ON timers.game = awaited.game AND timers.user = ?"
        " WHERE awaited.guild = ? AND awaited.user = ? AND NOT channel_deleted ORDER BY due NULLS LAST, games.id",
        *(DEADLINE, guild, user),
    )
    return [(channel, headline, due) for channel, headline, due in rows]


async def forget_interactions(database: Database) -> None:
    """Clear the stored interaction ids, for a simulated Discord, which starts its ids afresh each time."""
    await database.rows("UPDATE actions SET interaction = NULL")


async def require_room(database: Database, guild: int, now: float) -> None:
    """Refuse a server that may open no more games, ahead of slow work. The commit that opens one checks again."""
    await database.transaction(lambda sql: _require_room(sql, guild, now))


def _require_room(sql: Connection, guild: int, now: float) -> None:
    rows = sql.execute(
        "SELECT channel FROM games WHERE guild = ? AND active > ? ORDER BY active, id",
        (guild, now - IDLE_DAYS * 86_400),
    ).fetchall()
    if len(channels := [f"<#{row[0]}>" for row in rows]) >= MOST_GAMES:
        raise Refusal(
            f"This server has {MOST_GAMES} unfinished games, which is the limit. End one with `/gm end` in its "
            f"channel. The longest idle are in {', '.join(channels[:5])}. A game also stops counting after "
            f"{IDLE_DAYS} days without an action, or when its channel is deleted."
        )


async def commit(database: Database, changes: Sequence[Change], interaction: int | None) -> list[int]:
    """One action is one transaction, over every game that it changes. Returns their ids."""
    first, *others = changes

    def write(sql: Connection) -> list[int]:
        return [_write(sql, first, interaction), *(_write(sql, change, None) for change in others)]

    return await database.transaction(write)


def _write(sql: Connection, change: Change, interaction: int | None) -> int:
    game = _save_snapshot(sql, change)
    logged = sql.execute(
        "INSERT OR IGNORE INTO actions (game, interaction, user, what, at) VALUES (?, ?, ?, ?, ?)",
        (game, interaction, change.user, change.what, change.at),
    )
    if not logged.rowcount:
        raise Stale("That has already been done.")
    if change.rewound_to is not None:
        for statement in _REWIND:
            sql.execute(statement, (game, change.rewound_to))
    if DEADLINE in change.timers:
        sql.execute("DELETE FROM timers WHERE game = ?", (game,))
    if change.awaited is not None:
        sql.execute("DELETE FROM awaited WHERE game = ?", (game,))
    wait, past = change.wait, change.past or Past()
    permanent = ((0, False, entry) for entry in change.permanent_entries)
    events = [*past.events, *permanent, *((wait, False, entry) for entry in change.entries)]
    rolls = [*past.rolls, *((wait, False, roll) for roll in change.rolls)]
    frames = [*past.frames, *((wait, False, frame) for frame in change.frames)]
    secrets = [*past.secrets, *change.secrets]
    chains.add(sql, game, [*past.checkpoints, *filter(None, [change.checkpoint])])
    statements: dict[str, Sequence[tuple[object, ...]]] = {
        "INSERT INTO events (game, wait, undone, turn, batch) VALUES (?, ?, ?, ?, ?)": event_rows(events),
        "INSERT INTO rolls (game, wait, undone, batch) VALUES (?, ?, ?, ?)": rows_of_lines(rolls),
        "INSERT INTO frames (game, wait, undone, batch) VALUES (?, ?, ?, ?)": rows_of_lines(frames),
        "INSERT INTO secrets VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET revealed = 1": secrets,
        "INSERT INTO awaited VALUES (?, ?, ?)": [(user, change.guild) for user in change.awaited or ()],
        "INSERT INTO outbox (game, channel, post) VALUES (?, ?, ?)": [(change.channel, p) for p in change.posts],
        "DELETE FROM timers WHERE game = ? AND user = ?": [(user,) for user in change.timers],
        "INSERT INTO timers VALUES (?, ?, ?)": [(user, due) for user, due in change.timers.items() if due],
    }
    for statement, rows in statements.items():
        if rows:
            sql.executemany(statement, [(game, *row) for row in rows])
    return game


_REWIND = (
    "UPDATE events SET undone = 1 WHERE game = ? AND wait >= ?",
    "UPDATE rolls SET undone = 1 WHERE game = ? AND wait >= ?",
    "UPDATE frames SET undone = 1 WHERE game = ? AND wait >= ?",
    "DELETE FROM checkpoints WHERE game = ? AND wait >= ?",
)


def _save_snapshot(sql: Connection, change: Change) -> int:
    active = None if change.over else change.at
    state = None if change.state is None else compress(change.state, FAST)
    game = change.game_id
    if game is None:
        _require_room(sql, change.guild, change.at)
        game = game_rows.next_id(sql)
        sql.execute(
            "INSERT INTO games (id, parent, guild, channel, game, format, active, headline, info, state)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(game, change.parent, change.guild, change.channel, change.game),
                *(FORMAT, active, change.headline, change.info, state),
            ),
        )
        return game
    if change.moved:
        _require_room(sql, change.guild, change.at)
        game = game_rows.move(sql, game, change.channel)
    sql.execute(
        "UPDATE games SET active = ?, headline = ?, info = ?, state = coalesce(?, state) WHERE id = ?",
        (active, change.headline, change.info, state, game),
    )
    return game
