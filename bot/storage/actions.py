"""Queries on the log of actions."""

from bot.storage.database import Database


async def was_committed(database: Database, interaction: int) -> bool:
    return bool(await database.rows("SELECT 1 FROM actions WHERE interaction = ?", interaction))
