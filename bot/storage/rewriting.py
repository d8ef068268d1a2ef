"""Rewriting all of a game's JSON in a newer format. Each piece is passed on as the record that a backup would hold."""

import json
from collections.abc import Callable, Iterator
from sqlite3 import Connection
from typing import Any

from bot.core.stored import FORMAT, Json
from bot.storage import batches, chains
from bot.storage.compressing import compress, decompress
from bot.storage.database import Database

type Statement = tuple[str, tuple[Any, ...]]
type Upgrade = Callable[[Json], None]

_READS = {
    "games": "SELECT id, info, state FROM games WHERE id = ?",
    "events": "SELECT id, batch FROM events WHERE game = ? ORDER BY id",
    "frames": "SELECT id, batch FROM frames WHERE game = ?",
    "rolls": "SELECT id, batch FROM rolls WHERE game = ?",
}


async def rewrite(database: Database, game: int, written_in: int, upgrade: Upgrade) -> None:
    """Upgrade all of a game's rows in one transaction, so that it is never left in two formats."""

    def write(sql: Connection) -> None:
        claimed = sql.execute("UPDATE games SET format = ? WHERE id = ? AND format = ?", (FORMAT, game, written_in))
        if not claimed.rowcount:  # another task has just done it
            return
        chains.rewrite(sql, game, lambda text: _upgraded_checkpoint(text, written_in, upgrade))
        rows = {table: sql.execute(query, (game,)).fetchall() for table, query in _READS.items()}
        for statement, values in _changes(rows, written_in, upgrade):
            sql.execute(statement, values)

    await database.transaction(write)


def _upgraded_checkpoint(text: str, written_in: int, upgrade: Upgrade) -> str:
    turn_key = "papers" if written_in == 1 else "turn_state"
    turn_state, state = map(json.loads, text.split("\n"))
    upgrade(record := {"is": "wait", turn_key: turn_state, "state": state})
    return f"{_text(record['turn_state'])}\n{_text(record['state'])}"


def _changes(rows: dict[str, list[Any]], written_in: int, upgrade: Upgrade) -> Iterator[Statement]:
    info_key = "desk" if written_in == 1 else "info"
    for key, info, state in rows["games"]:
        upgrade(record := {"is": "game", info_key: json.loads(info), "state": json.loads(decompress(state))})
        values = _text(record["info"]), compress(_text(record["state"])), key
        yield "UPDATE games SET info = ?, state = ? WHERE id = ?", values
    for key, batch in rows["events"]:
        yield from _event_changes(key, batch, written_in, upgrade)
    for table, kind in (("frames", "frame"), ("rolls", "roll")):
        for key, batch in rows[table]:
            records: list[Json] = [{"is": kind, kind: json.loads(line)} for line in batches.unpack_lines(batch)]
            for record in records:
                upgrade(record)
            upgraded = batches.pack_lines(_text(record[kind]) for record in records)
            yield f"UPDATE {table} SET batch = ? WHERE id = ?", (upgraded, key)


def _event_changes(key: int, batch: bytes, written_in: int, upgrade: Upgrade) -> Iterator[Statement]:
    """The statements that upgrade one batch of events.

    An event may turn out to be a frame. A batch that is left empty stays, since a player's visit may name it.
    """
    events, frames = [], []
    for step, audience, outcome, working, routine, data in batches.unpack_events(batch):
        # Format 1 kept one side's name, and not JSON.
        sides = audience if written_in == 1 or audience is None else json.loads(audience)
        upgrade(record := {"is": "event", "audience": sides, "data": json.loads(data)})
        if record["is"] == "frame":
            frames.append(_text(record["frame"]))
        else:
            upgraded = None if record["audience"] is None else _text(record["audience"])
            events.append([step, upgraded, outcome, working, routine, _text(record["data"])])
    yield "UPDATE events SET batch = ? WHERE id = ?", (batches.pack_events(events), key)
    if frames:
        yield (
            "INSERT INTO frames (game, wait, undone, batch) SELECT game, wait, undone, ? FROM events WHERE id = ?",
            (batches.pack_lines(frames), key),
        )


def _text(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
