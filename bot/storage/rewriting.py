"""Rewriting all of a game's JSON in a newer format. Each row is passed on as the record that a backup would hold."""

import asyncio
import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from bot.core.stored import FORMAT, Json
from bot.storage.database import Database

Statement = tuple[str, tuple[Any, ...]]
_READS = {
    "games": "SELECT id, info, state FROM games WHERE id = ?",
    "checkpoints": "SELECT rowid, snapshot FROM checkpoints WHERE game = ?",
    "events": "SELECT id, audience, data FROM events WHERE game = ?",
    "rolls": "SELECT id, data FROM rolls WHERE game = ?",
}


async def rewrite(database: Database, game: int, written_in: int, upgrade: Callable[[Json], None]) -> None:
    """In one transaction, so that a game is never left in two formats."""
    async with database.transaction() as sql:
        claimed = await sql.execute(
            "UPDATE games SET format = ? WHERE id = ? AND format = ?", (FORMAT, game, written_in)
        )
        if not claimed.rowcount:  # another task has just done it
            return
        rows = {table: await sql.execute_fetchall(query, (game,)) for table, query in _READS.items()}
        for statement, values in await asyncio.to_thread(list, _changes(rows, written_in, upgrade)):
            await sql.execute(statement, values)


def _changes(rows: dict[str, Iterable[Any]], written_in: int, upgrade: Callable[[Json], None]) -> Iterator[Statement]:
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
        before = {"is": "event", "audience": audience, "data": json.loads(data)}
        upgrade(record := {"is": "event", "audience": audience, "data": json.loads(data)})
        if record != before:
            yield (
                "UPDATE events SET audience = ?, data = ? WHERE id = ?",
                (record["audience"], _text(record["data"]), key),
            )
    for key, data in rows["rolls"]:
        upgrade(record := {"is": "roll", "roll": json.loads(data)})
        if record["roll"] != json.loads(data):
            yield "UPDATE rolls SET data = ? WHERE id = ?", (_text(record["roll"]), key)


def _text(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
