"""One SQLite connection, on a thread of its own, shared by every task."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import aiosqlite

from bot.core.errors import BadFile, Refusal
from bot.storage.compressing import add_sql_functions

_DISK_FAULTS = {
    sqlite3.SQLITE_FULL: "disk is full",
    sqlite3.SQLITE_READONLY: "database is read-only",
    sqlite3.SQLITE_IOERR: "disk is full, read-only or failing",
    sqlite3.SQLITE_CANTOPEN: "disk cannot be reached",
    sqlite3.SQLITE_BUSY: "database is locked by another program",
}
log = logging.getLogger(__name__)


class DiskFault(Refusal):
    """The database cannot be used just now, through no fault of what was asked."""


class Database:
    """The bot's SQLite connection.

    Each transaction is one job for the connection's thread, so none can see or save another's half-done write.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        """Run one statement, as a transaction of its own."""
        with _disk_faults():
            return list(await self._connection.execute_fetchall(sql, values))

    async def transaction[Result](self, work: Callable[[Connection], Result]) -> Result:
        """Run `work` and commit, or roll back if it raises. Once begun, it goes on even if its caller is cancelled."""

        def run(sql: Connection) -> Result:
            with sql:
                sql.execute("BEGIN IMMEDIATE")
                return work(sql)

        with _disk_faults():
            return await _in_one_job(self._connection, run)


async def _in_one_job[Result](connection: aiosqlite.Connection, work: Callable[[Connection], Result]) -> Result:
    """Run a function on the connection's thread. aiosqlite's public calls would cross to it once for each statement."""
    result: Result = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return result


@contextmanager
def _disk_faults() -> Iterator[None]:
    """Turn a fault of the disk into a refusal that says so."""
    try:
        yield
    except sqlite3.OperationalError as error:
        if not (fault := _DISK_FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)):
            raise
        log.error("Nothing can be saved: the %s (%s).", fault, error.sqlite_errorname)
        raise DiskFault(
            f"The bot's {fault}, so nothing was changed. Try again when its host has put that right."
        ) from error


@asynccontextmanager
async def open_database(path: Path | str) -> AsyncIterator[Database]:
    await asyncio.to_thread(Path(path).parent.mkdir, parents=True, exist_ok=True)
    async with aiosqlite.connect(path, isolation_level=None) as connection:
        await _in_one_job(connection, partial(_prepare, path=path))
        yield Database(connection)


def _migrations() -> dict[int, Traversable]:
    return {int(file.name[:3]): file for file in files("migrations").iterdir() if file.name.endswith(".sql")}


def require_known_version(version: int, path: Path | str) -> None:
    if version > max(_migrations()):
        raise BadFile(f"{path} was written by a newer release of Airboss. Upgrade to open it.")


def _prepare(connection: Connection, path: Path | str) -> None:
    """Each migration carries its own BEGIN, version number and COMMIT, since executescript commits first."""
    scripts = _migrations()
    [(version,)] = connection.execute("PRAGMA user_version").fetchall()
    require_known_version(version, path)
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;")
    connection.executescript("PRAGMA secure_delete=ON;")  # what is deleted on request must not stay in the file
    add_sql_functions(connection)
    for number in sorted(scripts):
        if number > version:
            connection.executescript(scripts[number].read_text(encoding="utf-8"))
