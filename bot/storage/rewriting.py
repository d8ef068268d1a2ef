"""Rewriting all of a game's JSON in a newer format. Each row is passed on as the record that a backup would hold."""

import json
import zlib
from collections.abc import Callable, Iterator
from sqlite3 import Connection
from typing import Any

from bot.core.stored import FORMAT, Json
from bot.storage.database import Database

Statement = tuple[str, tuple[Any, ...]]
_READS = {
    "games": "SELECT id, info, state FROM games WHERE id = ?",
    "checkpoints": "SELECT rowid, snapshot FROM checkpoints WHERE game = ?",
    "events": "SELECT id, audience, data FROM events WHERE game = ? ORDER BY id",
    "frames": "SELECT id, data FROM frames WHERE game = ?",
    "rolls": "SELECT id, data FROM rolls WHERE game = ?",
}
# SQLite may use a deleted event's id again, and a player must not be taken to have seen the new one.
_MEND_VISITS = (
    "UPDATE visits SET event = min(event, (SELECT coalesce(max(id), 0) FROM events WHERE game = ?1)) WHERE game = ?1"
)


async def rewrite(database: Database, game: int, written_in: int, upgrade: Callable[[Json], None]) -> None:
    """In one transaction, so that a game is never left in two formats."""

    def write(sql: Connection) -> None:
        claimed = sql.execute("UPDATE games SET format = ? WHERE id = ? AND format = ?", (FORMAT, game, written_in))
        if not claimed.rowcount:  # another task has just done it
            return
        rows = {table: sql.execute(query, (game,)).fetchall() for table, query in _READS.items()}
        for statement, values in _changes(rows, written_in, upgrade):
            sql.execute(statement, values)
        sql.execute(_MEND_VISITS, (game,))

    await database.transaction(write)


def _changes(rows: dict[str, list[Any]], written_in: int, upgrade: Callable[[Json], None]) -> Iterator[Statement]:
    # These two parts had other names in format 1.
    info_key, turn_key = ("desk", "papers") if written_in == 1 else ("info", "turn_state")
    for key, info, state in rows["games"]:
        upgrade(record := {"is": "game", info_key: json.loads(info), "state": json.loads(state)})
        yield "UPDATE games SET info = ?, state = ? WHERE id = ?", (_text(record["info"]), _text(record["state"]), key)
    for key, snapshot in rows["checkpoints"]:
        turn_state, state = map(json.loads, zlib.decompress(snapshot).split(b"\n"))
        upgrade(record := {"is": "wait", turn_key: turn_state, "state": state})
        snapshot = zlib.compress(f"{_text(record['turn_state'])}\n{_text(record['state'])}".encode())
        yield "UPDATE checkpoints SET snapshot = ? WHERE rowid = ?", (snapshot, key)
    for key, audience, data in rows["events"]:
        # Format 1 kept one side's name, and not JSON.
        sides = audience if written_in == 1 or audience is None else json.loads(audience)
        upgrade(record := {"is": "event", "audience": sides, "data": json.loads(data)})
        if record != {"is": "event", "audience": sides, "data": json.loads(data)}:
            yield from _event_changes(key, record)
    for key, data in rows["frames"]:
        upgrade(record := {"is": "frame", "frame": json.loads(data)})
        yield "UPDATE frames SET data = ? WHERE id = ?", (_text(record["frame"]), key)
    for key, data in rows["rolls"]:
        upgrade(record := {"is": "roll", "roll": json.loads(data)})
        if record["roll"] != json.loads(data):
            yield "UPDATE rolls SET data = ? WHERE id = ?", (_text(record["roll"]), key)


def _event_changes(key: int, record: Json) -> Iterator[Statement]:
    if record["is"] == "frame":
        yield (
            "INSERT INTO frames (game, wait, undone, data) SELECT game, wait, undone, ? FROM events WHERE id = ?",
            (_text(record["frame"]), key),
        )
        yield "DELETE FROM events WHERE id = ?", (key,)
    else:
        audience = None if record["audience"] is None else _text(record["audience"])
        yield "UPDATE events SET audience = ?, data = ? WHERE id = ?", (audience, _text(record["data"]), key)


def _text(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
