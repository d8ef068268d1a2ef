import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.core.errors import BadFile
from bot.storage import game_rows, settings
from bot.storage.database import open_database


async def test_a_database_is_created_durable_and_opens_again(tmp_path):
    path = tmp_path / "new" / "games.db"
    async with open_database(path) as database:
        await settings.put(database, "it's", "'); DROP TABLE games; --")
    async with open_database(path) as database:
        assert await settings.get(database, "it's") == "'); DROP TABLE games; --"
        assert await database.rows("PRAGMA journal_mode") == [("wal",)]
        assert await database.rows("PRAGMA synchronous") == [(2,)]


async def test_a_newer_releases_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.db")) as connection:
        connection.execute("PRAGMA user_version = 999")
    with pytest.raises(BadFile, match="newer release"):
        async with open_database(tmp_path / "games.db"):
            pass


async def test_one_tasks_commit_never_saves_anothers_half_done_write(tmp_path):
    async with open_database(tmp_path / "games.db") as database:

        def fail_halfway(sql):
            sql.execute("INSERT INTO settings VALUES ('half', 'done')")
            raise RuntimeError

        writes = database.transaction(fail_halfway), settings.put(database, "whole", "done")
        await asyncio.gather(*writes, return_exceptions=True)
        assert await database.rows("SELECT key FROM settings") == [("whole",)]


async def test_what_is_deleted_is_overwritten(tmp_path):
    async with open_database(tmp_path / "games.db") as database:
        await settings.put(database, "long", "private " * 5000)
        await database.rows("DELETE FROM settings")
        await game_rows.empty_journal(database)
        assert all(b"private" not in (tmp_path / name).read_bytes() for name in ("games.db", "games.db-wal"))
