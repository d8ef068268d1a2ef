"""Backups that are damaged, edited or too big."""

import asyncio
import gzip
import json
import logging
import os
from functools import partial

import pytest

from bot.core.errors import BadFile
from bot.core.stored import FORMAT
from bot.referee import scenarios
from bot.referee.backups import backup, reading, restore
from bot.referee.committing import Request
from bot.referee.gm_tools import gm, rewind
from bot.referee.seating import lobby, seats
from bot.referee.service import Referee
from bot.referee.workers import pool
from bot.referee.workers.process import Unfinished
from bot.storage.database import open_database
from tests.chat.scenarios import BROADSIDES

GM = 1


async def played(referee):
    """Three waits into a game."""
    match, _ = scenarios.open_match(BROADSIDES.encode(), 1, 1, GM)
    match.info.pace = "live"
    await referee.open(Request(1, "new"), match)
    actions = [partial(seats.join, user=2, side=None), partial(seats.join, user=3, side=None)]
    for action in [*actions, partial(lobby.start, gm=GM), *(partial(gm.force, user=GM, wait=n) for n in (1, 2, 3))]:
        await referee.act(Request(1, "play"), action)
    return referee


@pytest.fixture(scope="module")
def file():
    async def take():
        async with open_database(":memory:") as database:
            return (await backup.take(await played(Referee(database, lambda: 0)), Request(1, "backup", GM)))[1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.referee.action_context.secrets.token_hex", lambda size: "00" * size)
        return asyncio.run(take())


def read(source):
    return asyncio.run(reading.read(1, source))


def edited(file, kind, path, value):
    """With one value changed, in the first line of a kind."""
    lines = [json.loads(line) for line in gzip.decompress(file).splitlines()]
    place = next(line for line in lines if line["is"].endswith(kind))
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        place = place[step]
    place[last] = value
    return gzip.compress("\n".join(map(json.dumps, lines)).encode())


@pytest.mark.parametrize(
    ("kind", "path", "value", "cause"),
    [
        ("backup", "format", FORMAT + 1, "newer release"),
        ("backup", "game", "chess", "does not play"),
        ("backup", "info.hours", -1, "info.hours"),
        ("backup", "info.seats.0.user", 2**64, "info.seats.1.user"),
        ("backup", "info.seats.0.side", "Green", "seats do not match"),
        ("backup", "info.doctrine", {"Blue": {"B1": {"target": "moon"}}}, "doctrine"),
        ("backup", "info.turn_state.drafts.lines", {"Green": {}}, "does not fit together"),
        ("backup", "info.wait_number", 2, "out of order"),
        ("backup", "state.table.stage", "tea", "does not fit together"),
        ("backup", "state.sealed", {}, "does not fit together"),
        ("backup", "state.table.initiative", ["Green"], "does not fit together"),
        ("backup", "state.table.over", True, "both over and still going"),
        ("backup", "state.table.ships.B1.tag", "**B1**", "bad tag"),
        ("backup", "state.table.ships.B1.velocity", "1000000000000", "no game could hold"),
        ("backup", "state.table.ships.B1.at", ["inf", 0], "no game could hold"),
        ("backup", "state.table.name", "\ud800", "not JSON"),
        ("backup", "state.table.ships.B1.hull", 9000, "bigger than any design"),
        ("backup", "info.seats.0.units", ["@here"], "bad tag"),
        ("wait", "state.table.stage", "tea", "an earlier wait"),
        ("roll", "roll.faces", [9], "not on the die"),
        ("roll", "wait", 2**70, "wait"),
        ("event", "is", "spell", "not a secret, a roll"),
    ],
)
def test_an_edited_backup_is_refused_with_the_cause(file, kind, path, value, cause):
    with pytest.raises(BadFile, match=cause):
        read(edited(file, kind, path, value))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file[:-20], "cut short"),
        (lambda file: b"", "not a file from"),
        (lambda file: file + bytes(backup.MOST_BYTES), "over the limit"),
        (lambda file: gzip.compress(bytes(1_000_000)) * 2000, "unpacks to more"),
        (lambda file: gzip.compress(b" " * 999_999 + b"\n") * 2000, "unpacks to more"),
        (lambda file: gzip.compress(b"[" * 100_000), "nested too deeply"),
        (lambda file: gzip.compress(b"[1]"), "not a file from"),
    ],
)
def test_a_file_that_is_no_backup_is_refused_with_the_cause(file, spoil, cause):
    with pytest.raises(BadFile, match=cause):
        read(spoil(file))


def test_a_backup_over_the_limit_on_systems_opens(file):
    """An earlier release had no such limit."""
    head = json.loads(gzip.decompress(file).splitlines()[0])
    ships = head["state"]["table"]["ships"]
    for ship in ships.values():
        ship["systems"] += [{"label": f"hold-{number}", "kind": "fcs"} for number in range(2600)]
    match, _ = read(edited(file, "backup", "state.table.ships", ships))
    assert sum(len(ship.systems) for ship in match.state.table.ships.values()) > 10_000


# Each of its many guns rolls millions of dice.
ENDLESS = [{"label": "fcs", "kind": "fcs"}]
ENDLESS += [{"label": f"beam-{number}", "kind": "beam", "rating": 5_000_000} for number in range(100)]
OVERRAN = "took too long|too much memory"


@pytest.mark.usefixtures("real_workers")
def test_a_position_that_would_roll_dice_for_ever_is_refused_and_the_next_file_is_read(file, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(BadFile, match=OVERRAN):
        patch.setattr(pool, "MOST_SECONDS", 1)
        read(edited(file, "backup", "state.table.ships.R2.systems", ENDLESS))
    assert read(file)[0].info.wait_number == 4


@pytest.mark.usefixtures("real_workers")
async def test_an_earlier_wait_that_would_roll_dice_for_ever_cannot_be_gone_back_to(file, monkeypatch):
    async with open_database(":memory:") as database:
        referee, source = Referee(database, lambda: 0), edited(file, "wait", "state.table.ships.R2.systems", ENDLESS)
        match = await restore.restore(referee, Request(1, "restore", GM), 1, source)
        monkeypatch.setattr(pool, "MOST_SECONDS", 1)
        with pytest.raises(Unfinished, match=OVERRAN):
            await rewind.go_back(referee, Request(1, "rewind", GM))
        assert (await referee.match(1)).info == match.info


@pytest.mark.usefixtures("real_workers")
def test_a_backup_that_kills_its_worker_is_refused(monkeypatch):
    monkeypatch.setattr(reading, "unpack", os._exit)
    with pytest.raises(BadFile, match="crashed"):
        read(1)


def test_the_log_says_where_a_trial_failed(file, caplog):
    with caplog.at_level(logging.INFO), pytest.raises(BadFile):
        read(edited(file, "backup", "state.sealed", {}))
    assert "smoke_test.py" in caplog.text and "KeyError" in caplog.text


async def test_an_earlier_wait_that_would_crash_the_game_cannot_be_gone_back_to(file):
    async with open_database(":memory:") as database:
        referee = Referee(database, lambda: 0)
        match = await restore.restore(referee, Request(1, "restore", GM), 1, edited(file, "wait", "state.sealed", {}))
        with pytest.raises(BadFile, match="does not fit together"):
            await rewind.go_back(referee, Request(1, "rewind", GM))
        assert (await referee.match(1)).info == match.info


async def test_a_backup_that_is_too_big_leaves_out_its_oldest_waits(monkeypatch):
    async with open_database(":memory:") as database:
        referee = await played(Referee(database, lambda: 0))
        _, whole = await backup.take(referee, Request(1, "backup", GM))
        monkeypatch.setattr(backup, "MOST_INFLATED", len(gzip.decompress(whole)))
        text, cut = await backup.take(referee, Request(1, "backup", GM))
    assert "leaves out the oldest 1 wait" in text
    assert [each.wait.number for each in reading.unpack(cut)[1].checkpoints] == [2, 3]


async def test_a_backup_stays_within_its_limit_however_small_its_waits_are_in_the_database(monkeypatch):
    async with open_database(":memory:") as database:
        referee = await played(Referee(database, lambda: 0))
        _, whole = await backup.take(referee, Request(1, "backup", GM))
        monkeypatch.setattr(backup, "MOST_BYTES", len(whole) - 100)
        text, cut = await backup.take(referee, Request(1, "backup", GM))
    assert "leaves out the oldest" in text
    assert len(cut) <= len(whole) - 100
