"""Reading a game's log. It is kept beside the snapshot, and never replayed."""

import asyncio
import json
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

from bot.core.viewers import Audience, Viewer, may_see
from bot.storage import batches, chains
from bot.storage.compressing import decompress
from bot.storage.database import Database, DiskFault

_HASH = re.compile(r'"hash": ?"([^"]*)"')  # in a roll's JSON, which is slower to parse than to search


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
    def from_stored(cls, turn: int, step: str, audience: str | None, *rest: Any) -> Entry:
        return cls(turn, step, None if audience is None else frozenset(json.loads(audience)), *rest)

    def stored(self) -> list[Any]:
        """Its place in a batch. The turn is the whole batch's."""
        audience = None if self.audience is None else json.dumps(sorted(self.audience))
        return [self.step, audience, self.outcome, self.working, int(self.routine), self.data]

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


def event_rows(events: Iterable[tuple[int, bool, Entry]]) -> list[batches.Row]:
    """The wait, undone mark, turn and batch of each run of events that share the first three."""
    runs = groupby(events, lambda event: (event[0], event[1], event[2].turn))
    return [(*marks, batches.pack_events(entry.stored() for _, _, entry in run)) for marks, run in runs]


def _entries_in(turn: int, batch: bytes) -> list[Entry]:
    return [Entry.from_stored(turn, *event) for event in batches.unpack_events(batch)]


def _entries_of_kinds(rows: Iterable[Any], kinds: Collection[str]) -> list[Entry]:
    """The entries of these kinds, from rows that end in a turn and a batch.

    Few rows have one, so the text is searched before it is parsed.
    """
    found = []
    for *_, turn, batch in rows:
        text = decompress(batch)
        if any(kind in text for kind in kinds):
            for event in batches.unpack_events(batch):
                # The audience may be in an older format, so no other event is made into an entry.
                if json.loads(event[-1]).get("kind") in kinds:
                    found.append(Entry.from_stored(turn, *event))
    return found


async def entries(
    database: Database, game: int, viewer: Viewer, *, turn: int | None = None, after: int = 0
) -> list[Entry]:
    """What everybody saw, and what was told to any of the viewer's sides."""
    rows = await database.rows(
        "SELECT turn, batch FROM events WHERE game = ? AND id > ? AND NOT undone AND turn = coalesce(?, turn)"
        " ORDER BY id",
        *(game, after, turn),
    )
    return [entry for row in rows for entry in _entries_in(*row) if may_see(viewer, entry.audience)]


async def entries_of_copies(database: Database, lineage: str, kinds: Collection[str]) -> list[list[Entry]]:
    """For each game of a lineage, its entries of these kinds, undone or not."""
    rows = await database.rows(
        "SELECT game, turn, batch FROM events WHERE game IN"
        " (SELECT id FROM games WHERE instr(info, ?1) AND json_extract(info, '$.lineage') = ?1) ORDER BY game, id",
        lineage,
    )
    copies = (_entries_of_kinds(own, kinds) for _, own in groupby(rows, lambda row: row[0]))
    return await asyncio.to_thread(list, copies)


async def hashes_rolled(database: Database, game: int) -> set[str]:
    """Of the secrets that have given any die, undone or not."""
    rows = await database.rows("SELECT batch FROM rolls WHERE game = ?", game)
    return {found for (batch,) in rows for found in _HASH.findall(decompress(batch))}


async def newest(database: Database, game: int) -> int:
    """A number that rises whenever events are added."""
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
    events = await database.rows(f"SELECT wait, undone, turn, batch FROM events {where}", game, since)
    rolls = await database.rows(f"SELECT wait, undone, batch FROM rolls {where}", game, since)
    return Past(
        [(wait, bool(undone), entry) for wait, undone, turn, batch in events for entry in _entries_in(turn, batch)],
        _marked_lines(rolls),
        await secrets(database, game),
    )


async def frames(database: Database, game: int) -> list[tuple[int, bool, str]]:
    """The maps of the replay, each led by its wait and whether it was undone."""
    return _marked_lines(await database.rows("SELECT wait, undone, batch FROM frames WHERE game = ? ORDER BY id", game))


async def waits(database: Database, game: int) -> list[ClosedWait]:
    rows = await database.rows("SELECT wait, turn, title FROM checkpoints WHERE game = ? ORDER BY wait", game)
    return [ClosedWait(*row) for row in rows]


async def checkpoints(database: Database, game: int, since: int = 0) -> list[Checkpoint]:
    """Those from a wait onwards, the newest first."""
    return [Checkpoint(ClosedWait(*wait), snapshot) for wait, snapshot in await chains.read(database, game, since)]


def _marked_lines(rows: Iterable[Any]) -> list[tuple[int, bool, str]]:
    return [(wait, bool(undone), line) for wait, undone, batch in rows for line in batches.unpack_lines(batch)]
