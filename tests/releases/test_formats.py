"""Every database and backup that a release has written opens whole, and plays on. `keep.py` made them."""

import gzip
import json
import shutil
from functools import partial
from pathlib import Path

import pytest

from bot.core.stored import FORMAT
from bot.referee.backups.restore import restore
from bot.referee.committing import Request
from bot.referee.drafting import doctrine
from bot.referee.drafting.panel import panel
from bot.referee.gm_tools import gm
from bot.referee.gm_tools.rewind import go_back
from bot.referee.records import frames, verify
from bot.referee.service import Referee
from bot.storage import history
from bot.storage.database import open_database

HERE = Path(__file__).parent
KEPT = [
    pytest.param(folder, scenario, game, id=f"{folder.name} {scenario}")
    for folder in sorted(HERE.glob("format-*"))
    for scenario, game in json.loads(gzip.decompress((folder / "contents.json.gz").read_bytes())).items()
]


def holds(now, then):
    """A later release may add to a record, but not take from it."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) >= len(then) and all(map(holds, now, then, strict=False))
    return now == then


async def check(referee, game, gm_id):
    channel = game["channel"]
    match = await referee.match(channel)
    record = await referee.export(match)
    for key in game["export"].keys() - {"format", "dice"}:
        assert holds(record[key], game["export"][key]), key
    assert f"✏️ `{game['line']}`" in panel(match, game["player"]).text
    assert "(`{}`): `{}`".format(*game["doctrine"]) in doctrine.describe(match, game["player"])

    while match.info.phase == "playing" and match.status.turn == record["turn"]:
        match, _ = await referee.act(
            Request(channel, "force"), partial(gm.force, user=gm_id, wait=match.info.wait_number)
        )
    verdict = verify.verify(verify.read(json.dumps(await referee.export(match)).encode()))
    assert verdict.faults == []
    assert (await go_back(referee, Request(channel, "rewind", gm_id), to=1)).status.turn == 1


def test_this_format_has_been_kept():
    assert (HERE / f"format-{FORMAT}").is_dir()


@pytest.mark.parametrize(("folder", "scenario", "game"), KEPT)
async def test_a_database_opens(tmp_path, folder, scenario, game):
    async with open_database(shutil.copy(folder / "games.sqlite", tmp_path)) as database:
        await check(Referee(database, lambda: 0), game, game["gm"])


@pytest.mark.parametrize(("folder", "scenario", "game"), KEPT)
async def test_a_backup_restores(tmp_path, folder, scenario, game):
    async with open_database(tmp_path / "new.db") as database:
        referee, backup = Referee(database, lambda: 0), (folder / f"{scenario}.backup.gz").read_bytes()
        await restore(referee, Request(game["channel"], "restore", 7), 1, backup)
        await check(referee, game, 7)


def format_1_log(scenario):
    lines = map(json.loads, gzip.decompress((HERE / "format-1" / f"{scenario}.backup.gz").read_bytes()).splitlines())
    return [line for line in lines if line["is"] == "event"]


@pytest.mark.parametrize("restored", [False, True], ids=["database", "backup"])
@pytest.mark.parametrize(("folder", "scenario", "game"), [each for each in KEPT if "format-1 " in each.id])
async def test_format_1s_frames_leave_its_events_and_are_undone_by_a_rewind(tmp_path, folder, scenario, game, restored):
    old, channel = format_1_log(scenario), game["channel"]
    captions = [line["data"]["caption"] for line in old if line["audience"] == " replay" and not line["undone"]]
    private = [({line["audience"]}, line["outcome"]) for line in old if line["audience"] not in (None, " replay")]
    async with open_database(tmp_path / "new.db" if restored else shutil.copy(folder / "games.sqlite", tmp_path)) as db:
        referee = Referee(db, lambda: 0)
        if restored:
            backup = (folder / f"{scenario}.backup.gz").read_bytes()
            await restore(referee, Request(channel, "restore", game["gm"]), 1, backup)
        match = await referee.match(channel)

        async def replay():
            stored = [text for _, undone, text in await history.frames(db, match.id) if not undone]
            return [frame.caption for frame in frames.parse(frames.latest(match), stored)]

        entries = [entry for *_, entry in (await history.log(db, match.id)).events]
        assert [(entry.audience, entry.outcome) for entry in entries if entry.audience is not None] == private
        assert len(captions) > 1 and await replay() == captions
        await go_back(referee, Request(channel, "rewind", game["gm"]), to=1)
        assert await replay() == ["Start"]
