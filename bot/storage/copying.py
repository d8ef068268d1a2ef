"""A consistent copy of a database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory


def copy_database(live: Path, target: Path) -> int:
    """The copy is one file, which appears whole or not at all. Returns how many games it holds."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder) / target.name
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            [games] = copy.execute("SELECT count(*) FROM games").fetchone()
        partial.replace(target)
    return int(games)
