"""One SQLite connection, shared by every task."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import aiosqlite

from bot.core.errors import BadFile, Refusal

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
    """The lock spans each whole transaction, or one task's commit would save another's half-done write."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        async with self._lock:
            try:
                yield
            except sqlite3.OperationalError as error:
                if not (fault := _DISK_FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)):
                    raise
                log.error("Nothing can be saved: the %s (%s).", fault, error.sqlite_errorname)
                raise DiskFault(
                    f"The bot's {fault}, so nothing was changed. Try again when its host has put that right."
                ) from error

    async def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        """Run one statement, as a transaction of its own."""
        async with self._turn():
            return list(await self._connection.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turn():
            try:
                await self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
                await self._connection.commit()
            except BaseException:
                await asyncio.shield(self._connection.rollback())
                raise


@asynccontextmanager
async def open_database(path: Path | str) -> AsyncIterator[Database]:
    await asyncio.to_thread(Path(path).parent.mkdir, parents=True, exist_ok=True)
    async with aiosqlite.connect(path, isolation_level=None) as connection:
        await _prepare(connection, path)
        yield Database(connection)


def _migrations() -> dict[int, Traversable]:
    return {int(file.name[:3]): file for file in files("migrations").iterdir() if file.name.endswith(".sql")}


def require_known_version(version: int, path: Path | str) -> None:
    if version > max(_migrations()):
        raise BadFile(f"{path} was written by a newer release of Airboss. Upgrade to open it.")


async def _prepare(connection: aiosqlite.Connection, path: Path | str) -> None:
    """Each migration carries its own BEGIN, version number and COMMIT, since executescript commits first."""
    scripts = _migrations()
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    require_known_version(version, path)
    await connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON;")
    await connection.executescript("PRAGMA secure_delete=ON;")  # what is deleted on request must not stay in the file
    for number in sorted(scripts):
        if number > version:
            await connection.executescript(scripts[number].read_text(encoding="utf-8"))
