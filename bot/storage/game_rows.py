"""All the rows of one game, in whichever tables the schema says refer to it."""

import aiosqlite

from bot.storage.database import Database

_HIGHEST_DELETED = "highest deleted game"


async def next_id(sql: aiosqlite.Connection) -> int:
    """An id is never used twice, since buttons and nonces carry it and outlast a deleted game."""
    [(found,)] = await sql.execute_fetchall(
        "SELECT 1 + max(coalesce((SELECT max(id) FROM games), 0),"
        " coalesce((SELECT CAST(value AS INTEGER) FROM settings WHERE key = ?), 0))",
        (_HIGHEST_DELETED,),
    )
    return int(found)


async def references(sql: aiosqlite.Connection) -> list[tuple[str, str]]:
    """Each table that refers to a game, with the column by which it does."""
    rows = await sql.execute_fetchall(
        'SELECT tables.name, keys."from" FROM sqlite_schema tables, pragma_foreign_key_list(tables.name) keys'
        " WHERE tables.type = 'table' AND keys.\"table\" = 'games'"
    )
    return [(table, column) for table, column in rows]


async def move(sql: aiosqlite.Connection, game: int, channel: int) -> int:
    """Make a game the newest in another channel. That takes a new id, which is returned."""
    new = await next_id(sql)
    await sql.execute("PRAGMA defer_foreign_keys = ON")
    await sql.execute("DELETE FROM outbox WHERE game = ?", (game,))
    for table, column in await references(sql):
        await sql.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, game))
    await sql.execute("UPDATE games SET parent = ? WHERE parent = ?", (new, game))
    await sql.execute(
        "UPDATE games SET id = ?, channel = ?, channel_deleted = 0, board = NULL WHERE id = ?", (new, channel, game)
    )
    return new


async def delete(database: Database, game: int) -> None:
    async with database.transaction() as sql:
        await sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (_HIGHEST_DELETED, await next_id(sql) - 1))
        for table, column in await references(sql):
            await sql.execute(f"DELETE FROM {table} WHERE {column} = ?", (game,))
        await sql.execute("UPDATE games SET parent = NULL WHERE parent = ?", (game,))
        await sql.execute("DELETE FROM games WHERE id = ?", (game,))


async def empty_journal(database: Database) -> None:
    """Call after deleting data: the write-ahead log holds old copies of its pages."""
    await database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
