"""Posts that are committed and not yet sent."""

from dataclasses import dataclass

from bot.storage.database import Database


@dataclass(frozen=True, slots=True)
class Pending:
    id: int
    game: int
    post: str | None  # None is the board
    board: int | None  # the board's message


async def channels(database: Database) -> list[int]:
    return [row[0] for row in await database.rows("SELECT DISTINCT channel FROM outbox")]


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


async def done(database: Database, channel: int, pending: Pending) -> None:
    await database.rows("DELETE FROM outbox WHERE channel = ? AND id <= ?", channel, pending.id)


async def set_board(database: Database, game: int, message: int) -> None:
    await database.rows("UPDATE games SET board = ? WHERE id = ?", message, game)
