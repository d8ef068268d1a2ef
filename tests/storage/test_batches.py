"""The log is stored in compressed batches, and an older database's rows are gathered into them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.viewers import PUBLIC
from bot.referee.committing import Request
from bot.referee.service import Referee
from bot.storage import history, user_ids
from bot.storage.database import open_database
from bot.storage.history import Entry
from tests.referee.started import start

FORMAT_1 = Path(__file__).parents[1] / "releases" / "format-1" / "games.sqlite"
USER = 123456789012345678


@pytest.fixture
async def referee():
    async with open_database(":memory:") as database:
        await start(referee := Referee(database, lambda: 0), 1)
        yield referee


def entry(text, turn=5):
    return Entry(turn, "1", None, text, text, False, json.dumps({"kind": "Note", "text": text}))


async def log(referee, *entries):
    await referee.act(Request(1, "note"), lambda context: context.entries.extend(entries))


async def test_any_text_comes_back_as_it_was_under_its_own_turn(referee):
    written = [entry('two\nlines, "quoted" \\n \0 \u2028 🚀'), entry("later", turn=6), entry("")]
    await log(referee, *written)
    assert await history.entries(referee.database, 1, PUBLIC, turn=5) == [written[0], written[2]]
    assert [each for *_, each in (await history.log(referee.database, 1)).events[-3:]] == written


async def test_an_id_that_is_only_in_a_batch_is_found_and_forgotten(referee):
    await log(referee, entry(f"Ask <@{USER}>, or\n{USER}"), entry("Nobody"))
    assert await user_ids.games_naming(referee.database, USER) == [1]
    await user_ids.remove_from_game(referee.database, USER, 1, None)
    assert await user_ids.games_naming(referee.database, USER) == []
    wanted = [entry("Ask a former player, or\n1"), entry("Nobody")]
    assert await history.entries(referee.database, 1, PUBLIC, turn=5) == wanted


async def test_an_older_databases_log_keeps_its_order_its_marks_and_each_players_place(tmp_path):
    path = shutil.copy(FORMAT_1, tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        # Each of these falls in the middle of a wait.
        old.execute("UPDATE events SET undone = 1 WHERE id % 7 = 0")
        old.execute("UPDATE rolls SET undone = 1 WHERE id % 7 = 0")
        old.execute("INSERT INTO visits SELECT game, ?, min(id) + 15 FROM events GROUP BY game", (USER,))
        events = old.execute(
            "SELECT game, wait, undone, turn, outcome, audience IS NULL AND NOT undone AND id > event FROM events"
            " JOIN visits USING (game) WHERE user = ? AND audience IS NOT ' replay' ORDER BY id",
            (USER,),
        ).fetchall()
        rolls = old.execute(
            "SELECT game, wait, undone, json_extract(data, '$.faces') FROM rolls ORDER BY id"
        ).fetchall()
    assert any(unread for *_, unread in events)
    async with open_database(path) as database:
        for game in (1, 2, 3):
            await Referee(database, lambda: 0).stored(game)
            past = await history.log(database, game)
            assert [(game, wait, undone, each.turn, each.outcome) for wait, undone, each in past.events] == [
                row[:-1] for row in events if row[0] == game
            ]
            assert [(wait, undone, json.loads(roll)["faces"]) for wait, undone, roll in past.rolls] == [
                (wait, undone, json.loads(faces)) for owner, wait, undone, faces in rolls if owner == game
            ]
            assert [each.outcome for each in await history.since_last_visit(database, game, USER, PUBLIC)] == [
                outcome for owner, *_, outcome, unread in events if owner == game and unread
            ]


async def test_one_damaged_checkpoint_in_an_older_database_spoils_no_other_game(tmp_path):
    path = shutil.copy(FORMAT_1, tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE checkpoints SET snapshot = substr(snapshot, 1, 20) WHERE game = 1")
    async with open_database(path) as database:
        assert (await Referee(database, lambda: 0).stored(2)).info.phase == "playing"
