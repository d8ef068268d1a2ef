"""Players' requests to delete a game, each of which awaits another player's yes."""

from bot.storage.database import Database


async def add(database: Database, game: int, user: int, wait: int) -> None:
    await database.rows("INSERT OR REPLACE INTO deletion_requests VALUES (?, ?, ?)", game, user, wait)


async def askers(database: Database, game: int, wait: int) -> list[int]:
    """Those who have asked during this wait."""
    rows = await database.rows("SELECT user FROM deletion_requests WHERE game = ? AND wait = ?", game, wait)
    return [row[0] for row in rows]
