"""Finding and removing one person's id. It reads the schema, so that a new table or field is covered too."""

import re
from collections.abc import Sequence
from sqlite3 import Connection
from typing import Any

from bot.storage import chains, game_rows
from bot.storage.compressing import compress, readable_text
from bot.storage.database import Database

ANONYMOUS = 1  # takes the place of an id that a record cannot do without; no account has it
FORMER_PLAYER = "a former player"
ROWS_AT_ONCE = 200  # a search lets other work use the database between batches


async def matches_naming(database: Database, user: int) -> list[tuple[int, str]]:
    """The channel and headline of each game that has the person as its GM or as a player, the newest first."""
    rows = await database.rows("SELECT channel, headline FROM games WHERE instr(info, ?) ORDER BY id DESC", str(user))
    return [(channel, headline) for channel, headline in rows]


async def games_naming(database: Database, user: int) -> list[int]:
    """Every game that has the id in any of its rows. Checkpoints only repeat ids that other rows have."""
    tables = await database.transaction(
        lambda sql: [(table, game, _columns(sql, table)) for table, game in _game_tables(sql)]
    )
    found: set[int] = set()
    for table, game, columns in tables:
        named = " OR ".join(f"instr({_as_text(column)}, ?1)" for column in columns)
        [(last,)] = await database.rows(f"SELECT coalesce(max(rowid), 0) FROM {table}")
        for start in range(0, last + 1, ROWS_AT_ONCE):
            rows = await database.rows(
                f"SELECT DISTINCT {game} FROM {table} WHERE rowid >= ?2 AND rowid < ?3 AND ({named})",
                *(str(user), start, start + ROWS_AT_ONCE),
            )
            found.update(row[0] for row in rows)
    return sorted(found)


async def remove_from_game(database: Database, user: int, game: int, info: str | None) -> None:
    """Save a game's info, if one is given, and take the id out of that and all the game's other rows."""

    def write(sql: Connection) -> None:
        sql.execute("UPDATE games SET info = coalesce(?, info) WHERE id = ?", (info, game))
        sql.execute(
            "DELETE FROM outbox WHERE game = ? AND json_valid(post) AND json_extract(post, '$.direct_to') = ?",
            (game, user),
        )
        for table, column in _game_tables(sql):
            _remove(sql, user, table, f"{column} = {game:d}")
        if chains.contain(sql, game, str(user)):
            chains.rewrite(sql, game, lambda text: _text_without(text, user))

    await database.transaction(write)


async def remove_elsewhere(database: Database, user: int) -> None:
    """Take the id out of the tables that belong to no game."""

    def write(sql: Connection) -> None:
        of_games = {"checkpoints", *(table for table, _ in _game_tables(sql))}
        for (table,) in sql.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
            if table not in of_games:
                _remove(sql, user, table, "TRUE")

    await database.transaction(write)


def _game_tables(sql: Connection) -> list[tuple[str, str]]:
    """All but the checkpoints, whose rows cannot be read one at a time."""
    return [
        ("games", "id"),
        *((table, column) for table, column in game_rows.references(sql) if table != "checkpoints"),
    ]


def _as_text(column: dict[str, Any]) -> str:
    """SQL for a column's value, decompressed if it is a BLOB."""
    name: str = column["name"]
    return f"iif(typeof({name}) = 'blob', readable_text({name}), {name})"


def _columns(sql: Connection, table: str) -> list[dict[str, Any]]:
    rows = sql.execute("SELECT name, type, pk FROM pragma_table_info(?)", (table,)).fetchall()
    return [{"name": f'"{name}"', "type": kind, "is_key": bool(key)} for name, kind, key in rows]


def _remove(sql: Connection, user: int, table: str, where: str) -> None:
    """A row whose key has the id is about that person, and is deleted. Any other row is kept without the id."""
    columns = _columns(sql, table)
    rows = sql.execute(f"SELECT rowid, * FROM {table} WHERE {where}").fetchall()
    for rowid, place, value in _changes(rows, user):
        if columns[place]["is_key"]:
            sql.execute(f"DELETE FROM {table} WHERE rowid = ?", (rowid,))
        else:
            sql.execute(f"UPDATE {table} SET {columns[place]['name']} = ? WHERE rowid = ?", (value, rowid))


def _changes(rows: Sequence[Any], user: int) -> list[tuple[int, int, object]]:
    """The row, column and new value of each cell that has the id."""
    return [
        (rowid, place, new)
        for rowid, *values in rows
        for place, value in enumerate(values)
        if (new := _without(value, user)) != value
    ]


def _without(value: object, user: int) -> object:
    if isinstance(value, bytes):  # every BLOB is compressed text
        text = readable_text(value)
        return compress(_text_without(text, user)) if str(user) in text else value
    if isinstance(value, str):
        return _text_without(value, user) if str(user) in value else value
    return ANONYMOUS if value == user else value


def _text_without(text: str, user: int) -> str:
    # A sentence starts at the start of a text, a line or a JSON string, or after a full stop.
    text = re.sub(rf'(^|"|\\n|\. )<@!?{user}>', rf"\1{FORMER_PLAYER.capitalize()}", text, flags=re.MULTILINE)
    return re.sub(rf"(?<!\d){user}(?!\d)", str(ANONYMOUS), re.sub(rf"<@!?{user}>", FORMER_PLAYER, text))
