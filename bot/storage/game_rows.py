"""All the rows of one game, in whichever tables the schema says refer to it."""

from sqlite3 import Connection

from bot.storage.database import Database

_HIGHEST_DELETED = "highest deleted game"


def next_id(sql: Connection) -> int:
    """An id for a new game. None is used twice, since buttons and nonces carry it and outlast a deleted game."""
    [(found,)] = sql.execute(
        "SELECT 1 + max(coalesce((SELECT max(id) FROM games), 0),"
        " coalesce((SELECT CAST(value AS INTEGER) FROM settings WHERE key = ?), 0))",
        (_HIGHEST_DELETED,),
    ).fetchall()
    return int(found)


def references(sql: Connection) -> list[tuple[str, str]]:
    """Each table that refers to a game, with the column by which it does."""
    rows = sql.execute(
        'SELECT tables.name, keys."from" FROM sqlite_schema tables, pragma_foreign_key_list(tables.name) keys'
        " WHERE tables.type = 'table' AND keys.\"table\" = 'games'"
    ).fetchall()
    return [(table, column) for table, column in rows]


def move(sql: Connection, game: int, channel: int) -> int:
    """Make a game the newest in another channel. That takes a new id, which is returned."""
    new = next_id(sql)
    sql.execute("PRAGMA defer_foreign_keys = ON")
    sql.execute("DELETE FROM outbox WHERE game = ?", (game,))
    for table, column in references(sql):
        sql.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (new, game))
    sql.execute("UPDATE games SET parent = ? WHERE parent = ?", (new, game))
    sql.execute(
        "UPDATE games SET id = ?, channel = ?, channel_deleted = 0, board = NULL WHERE id = ?", (new, channel, game)
    )
    return new


async def delete(database: Database, game: int) -> None:

    def write(sql: Connection) -> None:
        sql.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (_HIGHEST_DELETED, next_id(sql) - 1))
        for table, column in references(sql):
            sql.execute(f"DELETE FROM {table} WHERE {column} = ?", (game,))
        sql.execute("UPDATE games SET parent = NULL WHERE parent = ?", (game,))
        sql.execute("DELETE FROM games WHERE id = ?", (game,))

    await database.transaction(write)


async def empty_journal(database: Database) -> None:
    """Call after deleting data: the write-ahead log holds old copies of its pages."""
    await database.rows("PRAGMA wal_checkpoint(TRUNCATE)")
