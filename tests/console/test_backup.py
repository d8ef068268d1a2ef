"""`airboss backup` and `airboss restore`."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.referee import scenarios
from bot.referee.committing import Request
from bot.referee.service import Referee
from bot.storage import outbox, timers
from bot.storage.database import open_database
from bot.storage.lock import sole_use
from tests.referee.started import start

DAY = 86_400


def airboss(line):
    return CliRunner().invoke(app, line.split())


def games_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT count(*) FROM games").fetchone()[0]


@pytest.fixture
async def two_games(tmp_path, monkeypatch):
    """`airboss.db` has two games, and `copy.db` is from when it had one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("AIRBOSS_DATABASE", raising=False)
    async with open_database("airboss.db") as database:
        await outbox.nonce_prefix(database)
        await start(Referee(database, lambda: 0), 1)
        airboss("backup copy.db")
        await start(Referee(database, lambda: DAY), 2)
        await timers.beat(database, DAY, DAY, [True])


@pytest.mark.parametrize(("minutes_since", "warns"), [(10, False), (12, True)])
def test_backup_names_its_source_and_games_and_warns_if_no_bot_uses_it(
    two_games, tmp_path, monkeypatch, minutes_since, warns
):
    monkeypatch.setattr("bot.console.backup.time", SimpleNamespace(time=lambda: DAY + 60 * minutes_since))
    Path("airboss.db").rename("served.db")
    result = airboss("backup new.db --database served.db")
    heading, newer, older, _ = result.stdout.splitlines()
    assert heading == f"Copied 2 games from {tmp_path / 'served.db'} to new.db."
    assert newer.startswith("  1970-01-02 00:00 UTC  Drill · Turn 1")
    assert older.startswith("  1970-01-01 00:00 UTC  Drill · Turn 1")
    assert ("since 1970-01-02 00:00 UTC" in result.stderr) == warns


async def test_a_copy_does_not_share_the_originals_nonces(two_games):
    async with open_database("airboss.db") as original, open_database("copy.db") as copy:
        prefix = await outbox.nonce_prefix(original)
        assert await outbox.nonce_prefix(original) == prefix != await outbox.nonce_prefix(copy)


def test_restore_keeps_the_old_database_with_what_a_killed_bot_left_in_its_log(two_games, tmp_path):
    Path("killed").mkdir()
    with closing(sqlite3.connect("airboss.db", isolation_level=None)) as connection:
        connection.execute("UPDATE games SET headline = 'only in the log'")
        for name in ("airboss.db", "airboss.db-wal"):
            shutil.copy(name, "killed")
    assert "Restored 1 game" in airboss("restore copy.db --database killed/airboss.db").stdout
    assert games_in("killed/airboss.db") == 1
    with closing(sqlite3.connect(min(tmp_path.glob("killed/airboss.db.before-*")))) as old:
        assert old.execute("SELECT headline FROM games").fetchall() == [("only in the log",)] * 2


def test_restore_works_on_a_new_host_and_over_a_damaged_database(two_games):
    Path("airboss.db").write_bytes(b"damaged")
    for live in ("airboss.db", "new/games.db"):
        assert airboss(f"restore copy.db --database {live}").exit_code == 0
        assert games_in(live) == 1


def test_a_refused_restore_changes_nothing(two_games):
    with sole_use(Path("airboss.db")):
        assert "already running" in airboss("restore copy.db").stderr
    Path("notes.txt").write_text("Not a database. " * 20)
    assert "not a database" in airboss("restore notes.txt").stderr
    assert "no file at" in airboss("restore missing.db").stderr
    with closing(sqlite3.connect("copy.db")) as copy:
        copy.execute("PRAGMA user_version = 999")
    assert "newer release" in airboss("restore copy.db").stderr
    assert games_in("airboss.db") == 2


async def test_backup_copies_what_is_committed_while_the_database_is_being_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("AIRBOSS_DATABASE", "live.db")

    def backup(line):
        return CliRunner().invoke(app, ["backup", *line.split()])

    assert "no database at live.db" in backup("copy.db").stderr
    async with open_database("live.db") as database:
        match, _ = scenarios.open_match(scenarios.read_bundled("patrol"), 1, 1, 1)
        await Referee(database, lambda: 0).open(Request(1, "new"), match)

        def back_up_halfway(sql):
            sql.execute("UPDATE games SET state = 'half written'")
            return backup("old/copy.db")

        assert "Copied 1 game" in (await database.transaction(back_up_halfway)).stdout
        assert "already exists" in backup("old/copy.db").stderr
        assert "is the live database" in backup("live.db --force").stderr
    assert [file.name for file in (tmp_path / "old").iterdir()] == ["copy.db"]
    async with open_database("old/copy.db") as database:
        assert (await Referee(database, lambda: 0).match(1)).state == match.state
    assert backup("old/copy.db --force").exit_code == 0
    with closing(sqlite3.connect("old/copy.db")) as copy:
        assert copy.execute("SELECT state FROM games").fetchall() == [("half written",)]
