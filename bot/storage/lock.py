"""The lock that keeps a second bot off a database, where it would act on stale games and post everything twice."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.core.errors import Refusal


@contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """SQLite's lock, on a file of its own: it works on every system, and ends with the process however that ends."""
    path = database.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(f"{path}-lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Refusal(
                f"Another Airboss is already running on {database}. Stop it, or set another AIRBOSS_DATABASE."
            ) from None
        yield
