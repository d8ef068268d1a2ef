"""Posts that are committed and not yet sent."""

import secrets
from dataclasses import dataclass
from sqlite3 import Connection

from bot.storage import settings
from bot.storage.database import Database

NONCE_PREFIX = "nonce prefix"
# SQL for the seconds that a row's post puts on the clock, or NULL. An unreadable post must not fail the query.
ALLOWED = "iif(json_valid(post), json_extract(post, '$.due.allowed'), NULL)"


@dataclass(frozen=True, slots=True)
class Pending:
    id: int
    game: int
    post: str | None  # None is the board
    board: int | None  # the board's message


async def nonce_prefix(database: Database) -> str:
    """What sets this database's nonces apart from another's. Discord drops a post whose nonce it has lately seen."""
    if not (prefix := await settings.get(database, NONCE_PREFIX)):
        prefix = secrets.token_hex(4)
        await settings.put(database, NONCE_PREFIX, prefix)
    return prefix


async def add(database: Database, channel: int, post: str) -> None:
    """A post that is no part of an action, for the channel's newest game if it has one."""
    await database.rows(
        "INSERT INTO outbox (game, channel, post)"
        " SELECT id, channel, ? FROM games WHERE channel = ? ORDER BY id DESC LIMIT 1",
        *(post, channel),
    )


async def channels(database: Database, guild: int | None = None) -> list[int]:
    """Those with posts waiting, in one server or in all."""
    rows = await database.rows(
        "SELECT DISTINCT outbox.channel FROM outbox CROSS JOIN games ON games.id = outbox.game"
        " WHERE guild = coalesce(?, guild)",
        guild,
    )
    return [row[0] for row in rows]


async def first(database: Database, channel: int) -> Pending | None:
    """Of several edits to a board that already exists, only the last is made."""
    rows = await database.rows(
        "SELECT this.id, this.game, post, board FROM outbox this JOIN games ON games.id = this.game"
        " WHERE this.channel = ? AND (post IS NOT NULL OR board IS NULL OR NOT EXISTS (SELECT 1 FROM outbox later"
        " WHERE later.channel = this.channel AND later.game = this.game AND later.id > this.id AND post IS NULL))"
        " ORDER BY this.id LIMIT 1",
        channel,
    )
    return Pending(*rows[0]) if rows else None


async def time_allowed(database: Database, channel: int) -> float | None:
    """The seconds that the newest undelivered ping gives its wait. None if no ping is waiting."""
    rows = await database.rows(
        f"SELECT {ALLOWED} AS allowed FROM outbox WHERE channel = ? AND allowed IS NOT NULL ORDER BY id DESC LIMIT 1",
        channel,
    )
    return rows[0][0] if rows else None


async def done(database: Database, channel: int, pending: Pending) -> None:
    await database.rows("DELETE FROM outbox WHERE channel = ? AND id <= ?", channel, pending.id)


async def abandon(database: Database, channel: int) -> None:
    """The channel has been deleted: its posts and timers go, and its games stay and wait for nobody."""

    def write(sql: Connection) -> None:
        sql.execute("DELETE FROM outbox WHERE channel = ?", (channel,))
        sql.execute("UPDATE games SET active = NULL, channel_deleted = 1 WHERE channel = ?", (channel,))
        sql.execute("DELETE FROM timers WHERE game IN (SELECT id FROM games WHERE channel = ?)", (channel,))
        sql.execute("DELETE FROM awaited WHERE game IN (SELECT id FROM games WHERE channel = ?)", (channel,))

    await database.transaction(write)


async def set_board(database: Database, game: int, message: int) -> None:
    await database.rows("UPDATE games SET board = ? WHERE id = ?", message, game)
