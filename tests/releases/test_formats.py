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
from bot.referee.records import verify
from bot.referee.service import Referee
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


@pytest.mark.rule("PIT-20")
@pytest.mark.parametrize(("folder", "scenario", "game"), KEPT)
async def test_a_backup_restores(tmp_path, folder, scenario, game):
    async with open_database(tmp_path / "new.db") as database:
        referee, backup = Referee(database, lambda: 0), (folder / f"{scenario}.backup.gz").read_bytes()
        await restore(referee, Request(game["channel"], "restore", 7), 1, backup)
        await check(referee, game, 7)
