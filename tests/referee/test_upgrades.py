"""Stored JSON goes through numbered steps, and a key that nothing knows is an error."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.core.errors import Refusal
from bot.core.stored import FORMAT, load
from bot.games import GAMES
from bot.referee import checkpoints, scenarios, upgrades
from bot.referee.posts.post import Post
from bot.referee.service import Referee
from bot.storage import history
from bot.storage.database import open_database
from tests.referee.started import start

FORMAT_1 = Path(__file__).parents[1] / "releases" / "format-1" / "games.sqlite"


@pytest.fixture
async def old(tmp_path):
    async with open_database(shutil.copy(FORMAT_1, tmp_path)) as database:
        yield Referee(database, lambda: 0)


async def stored_rows(referee):
    tables = ("games", "checkpoints", "events")
    return [[tuple(row) for row in await referee.database.rows(f"SELECT * FROM {table}")] for table in tables]


def test_every_format_has_a_step_to_the_next():
    assert set(upgrades.STEPS) == set(range(1, FORMAT))
    assert all(set(game.upgrades) <= set(upgrades.STEPS) for game in GAMES.values())


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ("state = compress(json_set(readable_text(state), ?, 7))", "$.table.ships.B1.hull_gone"),
        ("info = json_set(info, ?, 7)", "$.turn_state.wait.invited"),
    ],
)
async def test_an_unknown_key_is_an_error_at_any_depth(change, path):
    async with open_database(":memory:") as database:
        match = await start(
            referee := Referee(database, lambda: 0), 1, scenario=scenarios.read_bundled("first-contact")
        )
        await database.rows(f"UPDATE games SET {change}", path)
        with pytest.raises(ValidationError, match=path.rpartition(".")[2]):
            await referee.stored(match.id)


@pytest.mark.usefixtures("real_threads")
async def test_a_games_own_step_reaches_its_snapshot_and_every_checkpoint_once(old, monkeypatch):
    game = GAMES["fullthrust"]
    own_step = game.upgrades.get(1, lambda _: None)

    def step(state):
        own_step(state)
        state["table"]["name"] += "!"

    monkeypatch.setattr(game, "upgrades", {**game.upgrades, 1: step})
    [(game_id, state)] = await old.database.rows("SELECT id, readable_text(state) FROM games WHERE game = 'fullthrust'")
    expected = json.loads(state)["table"]["name"] + "!"
    matches = await asyncio.gather(*(old.stored(game_id) for _ in range(3)))
    waits = await history.checkpoints(old.database, game_id)
    states = [*(match.state for match in matches), *(checkpoints.unpack(game, each.snapshot)[1] for each in waits)]
    assert len(waits) > 1 and {state.table.name for state in states} == {expected}


async def test_a_step_that_fails_leaves_the_game_as_it_was(old, monkeypatch):
    def step(record):
        if record["is"] == "event":
            raise RuntimeError
        first_step(record)

    first_step, before = upgrades.STEPS[1], await stored_rows(old)
    monkeypatch.setitem(upgrades.STEPS, 1, step)
    with pytest.raises(RuntimeError):
        await old.stored(1)
    assert await stored_rows(old) == before


async def test_a_game_from_a_newer_release_is_refused(old):
    await old.database.rows("UPDATE games SET format = ?", FORMAT + 1)
    with pytest.raises(Refusal, match="newer release"):
        await old.stored(1)


ACTIVATION = {
    "stage": "activation",
    "ships": {"B1": {"activated": True}, "B2": {"activated": False}},
    "groups": {"BF1": {"fired": True}, "BF2": {"fired": False}},
}
PLAN = ["B1 fire R1", "B2 fire R2", "BF1 fire", "BF2 fire", "break if ship lost"]
BATTLE = {"forces": ["K1 intensity 4"], "losses": ["K1 take fighters"], "retreat": ["K1 retreat"]}


@pytest.mark.parametrize(
    ("table", "lines", "followed"),
    [
        (ACTIVATION, {"activation": PLAN}, {"activation": ["B1 fire R1", "BF1 fire"]}),
        (ACTIVATION | {"stage": "orders"}, {"orders": ["B1 +1"], "activation": PLAN}, None),
        (
            {"stage": "move", "craft": {"B1": {}, "B2": {}}, "to_move": ["B2"]},
            {"move": ["B1 F", "B2 F"], "fire": ["B1 fire R1"]},
            {"move": ["B1 F"]},
        ),
        ({"stage": "forces", "round": 1}, BATTLE, None),
        ({"stage": "losses", "round": 1}, BATTLE, {"forces": BATTLE["forces"]}),
        ({"stage": "forces", "round": 2}, BATTLE, BATTLE),
    ],
)
def test_only_the_lines_of_format_1_that_have_run_are_marked_as_followed(table, lines, followed):
    record = {"is": "wait", "papers": {"lines": {"Blue": lines}}, "state": {"table": table}}
    upgrades.STEPS[1](record)
    assert record["turn_state"]["drafts"]["followed"].get("Blue") == followed


async def test_a_closing_report_that_was_queued_in_format_1_is_still_one(tmp_path):
    with closing(sqlite3.connect(path := shutil.copy(FORMAT_1, tmp_path))) as sql, sql:
        sql.execute("INSERT INTO outbox VALUES (9999, 1, 1, ?)", ['{"text":"Blue won.","chronicle":true}'])
    async with open_database(path) as database:
        [(post,)] = await database.rows("SELECT post FROM outbox WHERE id = 9999")
    assert load(Post, post) == Post(text="Blue won.", game_report=True)
