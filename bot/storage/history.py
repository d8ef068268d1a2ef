"""Reading a game's log. It is kept beside the snapshot, and never replayed."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from bot.core.viewers import Audience, Viewer
from bot.storage.database import Database, DiskFault


@dataclass(frozen=True, slots=True)
class Entry:
    """An event as it was told at the time, with its facts as JSON."""

    turn: int
    step: str
    audience: Audience
    outcome: str
    working: str
    routine: bool
    data: str

    @classmethod
    def from_row(cls, turn: int, step: str, audience: str | None, *rest: Any) -> Entry:
        return cls(turn, step, None if audience is None else frozenset(json.loads(audience)), *rest)

    def row(self) -> tuple[object, ...]:
        audience = None if self.audience is None else json.dumps(sorted(self.audience))
        return self.turn, self.step, audience, self.outcome, self.working, self.routine, self.data

    @property
    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = json.loads(self.data)
        return facts

    @property
    def kind(self) -> str:
        return str(self.facts.get("kind"))


class ClosedWait(NamedTuple):
    """One that has closed, and can be gone back to."""

    number: int
    turn: int
    title: str


class Checkpoint(NamedTuple):
    wait: ClosedWait
    snapshot: bytes


@dataclass(slots=True)
class Past:
    """All that is kept beside a snapshot. Each event, roll and frame is led by its wait, and whether it was undone."""

    events: list[tuple[int, bool, Entry]] = field(default_factory=list)
    rolls: list[tuple[int, bool, str]] = field(default_factory=list)
    secrets: list[tuple[int, str, bool]] = field(default_factory=list)
    checkpoints: list[Checkpoint] = field(default_factory=list)
    frames: list[tuple[int, bool, str]] = field(default_factory=list)


_ENTRY = "turn, step, audience, outcome, working, routine, data"


async def entries(
    database: Database, game: int, viewer: Viewer, *, turn: int | None = None, after: int = 0
) -> list[Entry]:
    """What everybody saw, and what was told to any of the viewer's sides."""
    rows = await database.rows(
        f"SELECT {_ENTRY} FROM events"
        " WHERE game = ? AND id > ? AND NOT undone AND turn = coalesce(?, turn)"
        " AND (audience IS NULL OR EXISTS (SELECT 1 FROM json_each(audience) JOIN json_each(?) USING (value)))"
        " ORDER BY id",
        *(game, after, turn, json.dumps(list(viewer))),
    )
    return [Entry.from_row(*row) for row in rows]


async def entries_of_copies(database: Database, lineage: str, kinds: Collection[str]) -> list[list[Entry]]:
    """For each game of a lineage, its entries of these kinds, undone or not."""
    rows = await database.rows(
        f"SELECT game, {_ENTRY} FROM events WHERE game IN"
        " (SELECT id FROM games WHERE instr(info, ?1) AND json_extract(info, '$.lineage') = ?1)"
        " AND json_extract(data, '$.kind') IN (SELECT value FROM json_each(?2)) ORDER BY game, id",
        *(lineage, json.dumps(list(kinds))),
    )
    return [[Entry.from_row(*entry) for _, *entry in own] for _, own in groupby(rows, lambda row: row[0])]


async def hashes_rolled(database: Database, game: int) -> set[str]:
    """Of the secrets that have given any die, undone or not."""
    rows = await database.rows("SELECT DISTINCT json_extract(data, '$.hash') FROM rolls WHERE game = ?", game)
    return {found for (found,) in rows}


async def newest(database: Database, game: int) -> int:
    """A number that rises with each event."""
    [(found,)] = await database.rows("SELECT coalesce(max(id), 0) FROM events WHERE game = ?", game)
    return int(found)


async def since_last_visit(database: Database, game: int, user: int, viewer: Viewer) -> list[Entry]:
    [(seen, newest)] = await database.rows(
        "SELECT coalesce((SELECT event FROM visits WHERE game = ?1 AND user = ?2), 0),"
        " coalesce((SELECT max(id) FROM events WHERE game = ?1), 0)",
        *(game, user),
    )
    if seen == newest:
        return []
    with suppress(DiskFault):  # the panel can still be read
        await database.rows("INSERT OR REPLACE INTO visits VALUES (?, ?, ?)", game, user, newest)
    return await entries(database, game, viewer, after=seen)


async def secrets(database: Database, game: int) -> list[tuple[int, str, bool]]:
    rows = await database.rows("SELECT turn, secret, revealed FROM secrets WHERE game = ? ORDER BY rowid", game)
    return [(turn, secret, bool(revealed)) for turn, secret, revealed in rows]


async def log(database: Database, game: int, since: int = 0) -> Past:
    """The events, rolls and secrets from a wait onwards, for any audience."""
    where = "WHERE game = ? AND wait >= ? ORDER BY id"
    events = await database.rows(f"SELECT wait, undone, {_ENTRY} FROM events {where}", game, since)
    rolls = await database.rows(f"SELECT wait, undone, data FROM rolls {where}", game, since)
    return Past(
        [(wait, bool(undone), Entry.from_row(*entry)) for wait, undone, *entry in events],
        [(wait, bool(undone), data) for wait, undone, data in rolls],
        await secrets(database, game),
    )


async def frames(database: Database, game: int) -> list[tuple[int, bool, str]]:
    """The maps of the replay, each led by its wait and whether it was undone."""
    rows = await database.rows("SELECT wait, undone, data FROM frames WHERE game = ? ORDER BY id", game)
    return [(wait, bool(undone), data) for wait, undone, data in rows]


async def waits(database: Database, game: int) -> list[ClosedWait]:
    rows = await database.rows("SELECT wait, turn, title FROM checkpoints WHERE game = ? ORDER BY wait", game)
    return [ClosedWait(*row) for row in rows]


async def checkpoints(database: Database, game: int, since: int = 0) -> list[Checkpoint]:
    """Those from a wait onwards, the newest first."""
    rows = await database.rows(
        "SELECT wait, turn, title, snapshot FROM checkpoints WHERE game = ? AND wait >= ? ORDER BY wait DESC",
        *(game, since),
    )
    return [Checkpoint(ClosedWait(*wait), snapshot) for *wait, snapshot in rows]
