"""Copying a database that may be in use, saying what the copy holds, and putting one back."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.core.errors import BadFile
from bot.core.text import escape
from bot.storage.database import require_known_version
from bot.storage.dice_secrets import MARK_COPIED
from bot.storage.lock import sole_use
from bot.storage.outbox import NONCE_PREFIX
from bot.storage.timers import HEARTBEATS

PARTS = ("", "-wal", "-shm")  # the endings of the files that make up a live database


@dataclass(frozen=True, slots=True)
class Contents:
    games: list[tuple[str, float | None]]  # each one's headline and last action, the latest first
    last_connected: float | None  # when a bot that used it last had Discord


def copy_database(source: Path, target: Path) -> Contents:
    """Copy a database to one file, which appears whole or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder) / target.name
        contents = _copy(source, partial)
        partial.replace(target)
    return contents


def restore_database(source: Path, live: Path, aside: Path) -> Contents:
    """Make a copy the live database. The one that was there is renamed to `aside`, even if it is damaged."""
    with sole_use(live), TemporaryDirectory(dir=live.parent) as folder:
        partial = Path(folder) / live.name
        contents = _checked_copy(source, partial)
        # A log that was left behind would be applied to the restored file.
        for ending in PARTS:
            if (part := Path(f"{live}{ending}")).exists():
                part.rename(f"{aside}{ending}")
        partial.replace(live)
    return contents


def _checked_copy(source: Path, target: Path) -> Contents:
    """Copy a file, and refuse it by name unless it is a sound database that this release can open."""
    try:
        contents = _copy(source, target)
        with closing(sqlite3.connect(target)) as copy:
            require_known_version(copy.execute("PRAGMA user_version").fetchone()[0], source)
            if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
    except sqlite3.DatabaseError as error:
        raise BadFile(f"{escape(str(source))} cannot be restored: {error}. Nothing has changed.") from None
    return contents


def _copy(source: Path, target: Path) -> Contents:
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target, isolation_level=None)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        # The original goes on to use the post numbers that come next in the copy.
        copy.execute("DELETE FROM settings WHERE key = ?", (NONCE_PREFIX,))
        copy.execute(MARK_COPIED)
        games = copy.execute(
            "SELECT headline, at FROM games LEFT JOIN (SELECT game AS id, max(at) AS at FROM actions GROUP BY game)"
            " USING (id) ORDER BY at DESC, id DESC"
        ).fetchall()
        beats = copy.execute("SELECT value FROM settings WHERE key = ?", (HEARTBEATS,)).fetchone()
    return Contents(games, max(json.loads(beats[0])) if beats else None)
