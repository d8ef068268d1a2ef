"""The `settings` table: keys and values that belong to no game."""

from bot.storage.database import Database


async def get(database: Database, key: str) -> str | None:
    rows = await database.rows("SELECT value FROM settings WHERE key = ?", key)
    return rows[0][0] if rows else None


async def put(database: Database, key: str, value: str) -> None:
    await database.rows("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, value)
