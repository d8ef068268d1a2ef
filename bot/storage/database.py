"""One SQLite connection, on a thread of its own, shared by every task."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from sqlite3 import Connection, connect
from typing import Any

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

    def __init__(self, connection: Connection, thread: ThreadPoolExecutor) -> None:
        self._connection, self._thread = connection, thread

    async def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        """Run one statement, as a transaction of its own."""
        return await self._run(lambda: self._connection.execute(sql, values).fetchall())

    async def transaction[Result](self, work: Callable[[Connection], Result]) -> Result:
        """Run `work` and commit, or roll back if it raises. Once begun, it goes on even if its caller is cancelled."""

        def run() -> Result:
            with self._connection as sql:
                sql.execute("BEGIN IMMEDIATE")
                return work(sql)

        return await self._run(run)

    async def _run[Result](self, job: Callable[[], Result]) -> Result:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        except sqlite3.OperationalError as error:
            if not (fault := _DISK_FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)):
                raise
            log.error("Nothing can be saved: the %s (%s).", fault, error.sqlite_errorname)
            raise DiskFault(
                f"The bot's {fault}, so nothing was changed. Try again when its host has put that right."
            ) from error


@asynccontextmanager
async def open_database(path: Path | str) -> AsyncIterator[Database]:
    on_thread = asyncio.get_running_loop().run_in_executor
    with ThreadPoolExecutor(1, "database") as thread:
        connection = await on_thread(thread, _connect, path)
        try:
            await on_thread(thread, _prepare, connection, path)
            yield Database(connection, thread)
        finally:
            await on_thread(thread, connection.close)


def _connect(path: Path | str) -> Connection:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    return connect(path, isolation_level=None)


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
