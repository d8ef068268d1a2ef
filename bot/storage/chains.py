"""Checkpoints, each stored as its difference from the one before, so that what never changes is not repeated.

A chain is a whole snapshot and the differences that follow it, and a row's `depth` is its place in its chain. A rewind
deletes only a game's newest rows, so it never breaks one.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from compression import zstd
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.storage.compressing import FAST, LEVEL
from bot.storage.database import Database

CHAIN_LENGTH = 32  # so that a late turn costs no more to store or to read than an early one

# The rows from the start of the chain that holds a wait.
_FROM_CHAIN_OF = (
    "SELECT wait, turn, title, depth, snapshot FROM checkpoints WHERE game = ?1 AND wait >= coalesce("
    "(SELECT wait FROM checkpoints WHERE game = ?1 AND wait <= ?2 AND depth = 0 ORDER BY wait DESC LIMIT 1), 0)"
    " ORDER BY wait"
)
_INSERT = "INSERT INTO checkpoints (game, wait, turn, title, depth, snapshot) VALUES (?, ?, ?, ?, ?, ?)"


type Wait = tuple[int, int, str]  # its number, turn and title
type Packed = tuple[Wait, bytes]


class _Link(NamedTuple):
    """A checkpoint in its chain, decompressed."""

    wait: Wait
    depth: int
    text: bytes


def pack(text: bytes) -> bytes:
    """Compress one snapshot quickly, for passing about: a long game's would not all fit in memory as text."""
    return zstd.compress(text, FAST)


def unpack(snapshot: bytes) -> bytes:
    return zstd.decompress(snapshot)


async def read(database: Database, game: int, since: int = 0) -> list[Packed]:
    """Those from a wait onwards, the newest first."""
    links = _decode(await database.rows(_FROM_CHAIN_OF, game, since))
    wanted = ((link.wait, pack(link.text)) for link in links if link.wait[0] >= since)
    return (await asyncio.to_thread(list, wanted))[::-1]


def add(sql: Connection, game: int, checkpoints: Sequence[Packed]) -> None:
    """Store checkpoints, oldest first, that are newer than any the game has."""
    if not checkpoints:
        return
    (first, _, _), _ = checkpoints[0]
    last = None
    for link in _chain_from(sql, game, first):
        last = link
    sql.executemany(_INSERT, _encode(game, ((wait, unpack(snapshot)) for wait, snapshot in checkpoints), last))


def contain(sql: Connection, game: int, wanted: str) -> bool:
    """Whether any of a game's checkpoints has this text."""
    return any(wanted.encode() in link.text for link in _chain_from(sql, game, 0))


def rewrite(sql: Connection, game: int, change: Callable[[str], str]) -> None:
    """Change the text of a game's checkpoints. All are stored afresh, so that none keeps any of the old text."""
    links = _chain_from(sql, game, 0)
    changed = ((link.wait, change(link.text.decode()).encode()) for link in links)
    sql.execute("DELETE FROM checkpoints WHERE game = ?", (game,))
    sql.executemany(_INSERT, _encode(game, changed, None))


def _chain_from(sql: Connection, game: int, wait: int) -> Iterator[_Link]:
    """The checkpoints from the start of a wait's chain. All are read at once, and decompressed only as needed."""
    return _decode(sql.execute(_FROM_CHAIN_OF, (game, wait)).fetchall())


def _decode(rows: Iterable[Any]) -> Iterator[_Link]:
    text = b""
    for number, turn, title, depth, snapshot in rows:
        text = zstd.decompress(snapshot, zstd_dict=_prefix(text) if depth else None)
        yield _Link((number, turn, title), depth, text)


def _encode(game: int, texts: Iterable[tuple[Wait, bytes]], last: _Link | None) -> Iterator[tuple[object, ...]]:
    """The rows that follow `last`."""
    for wait, text in texts:
        if last and last.depth + 1 < CHAIN_LENGTH:
            depth, snapshot = last.depth + 1, zstd.compress(text, LEVEL, zstd_dict=_prefix(last.text))
        else:
            depth, snapshot = 0, zstd.compress(text, LEVEL)
        yield game, *wait, depth, snapshot
        last = _Link(wait, depth, text)


def _prefix(text: bytes) -> tuple[zstd.ZstdDict, int]:
    return zstd.ZstdDict(text, is_raw=True).as_prefix
