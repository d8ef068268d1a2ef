"""The GM's tools, the dice check and the report, in each game."""

import gzip
import json
import re
import sqlite3
import sys
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import NamedTuple

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.sandbox import sandbox
from tests.chat.harness import Server
from tests.chat.members import manager
from tests.chat.records import back_up, files, frames_in, mapped_turns
from tests.chat.scenarios import BROADSIDES

DERIVATION = re.search(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/dice.md").read_text("utf-8"), re.S)[1]


class Table(NamedTuple):
    scenario: str
    sides: tuple[str, str]  # of the harness's Blue and Red players
    line: str  # one that Blue may seal at the first wait
    removal: str  # an edit
    rollers: list[str]


TABLES = {
    "fullthrust": Table(BROADSIDES, ("Blue", "Red"), "B1 +2", "remove R2", ["Blue", "Red"]),
    "starfighter": Table("patrol", ("Blue", "Red"), "B1 throttle ab", "remove R2", ["Blue", "Red"]),
    "campaign": Table("border-war", ("Klingon", "Kzinti"), "K1 react never", "Z2 remove", ["Coalition", "Hegemony"]),
}


@pytest.fixture(params=TABLES)
def table(request):
    return TABLES[request.param]


async def begin(server, table, pace="standard"):
    await server.open(table.scenario, pace)
    for player, side in zip((server.blue, server.red), table.sides, strict=True):
        await player.slash("game join", side=side)
    await server.gm.slash("game computer")
    await server.gm.slash("game start")


async def until(server, reached):
    for _ in range(40):
        if reached(record := await server.export()):
            return record
        await server.ready_all()
    raise AssertionError("the game never got there")


def shots(record):
    return [roll for roll in record["rolls"] if "scores" in roll]


def verify(folder, record, *originals):
    paths = [folder / f"{number}.json" for number in range(1 + len(originals))]
    for path, each in zip(paths, (record, *originals), strict=True):
        path.write_text(json.dumps(each))
    return CliRunner().invoke(app, ["verify", str(paths[0]), *(f"--original={path}" for path in paths[1:])])


async def test_a_rewind_undoes_a_fight_which_then_goes_the_same_way(server, table):
    await begin(server, table)
    await server.blue.slash("plan", text=table.line)
    start, asked = await server.export(), server.awaited()
    fought = await until(server, shots)
    await server.wait(hours=5)
    preview = await server.gm.slash("gm rewind", to=next(iter(await server.gm.complete("gm rewind", "to", "1"))))
    assert "The same rolls will give the same dice" in preview.content
    await server.gm.click(preview, "Rewind")
    assert await server.export() | {"undone": None, "dice": None} == start | {"undone": None, "dice": None}
    assert (server.awaited(), server.pinged(server.posts()[-1])) == (asked, {player.id for player in asked})
    assert f"<t:{server.env.now().timestamp() + 24 * 3600:.0f}:R>" in server.board().content
    assert f"✏️ `{table.line}`" in await server.blue.say("turn")
    again = await until(server, lambda record: shots(record) or record["turn"] > 1)
    # Turn 1 has the same dice, and no roll of a later turn comes again.
    first_turn = [roll for roll in fought["rolls"] if roll["turn"] == 1]
    assert [roll for roll in again["rolls"] if roll["turn"] == 1 or roll in fought["rolls"]] == first_turn
    assert again["units"] == fought["units"] or first_turn != fought["rolls"]

    await server.gm.click(await server.gm.slash("gm rewind", to="turn 1"), "Replay live")
    assert server.board().content.count("(live)") == 2
    assert (await server.spectator.say("log")).count("The GM has rewound") == 2


async def test_whoever_sees_a_sealed_line_is_named_in_a_log_that_no_rewind_clears(server, table):
    await begin(server, table)
    old_panel = await server.blue.slash("plan", text=table.line)
    assert f"✏️ `{table.line}`" in await server.gm.say("gm peek", side=table.sides[0])
    await server.gm.slash("gm transfer", to=server.spectator.actor)
    heir, substitute = manager(server), server.member("substitute")
    await heir.slash("gm takeover")
    for player in (heir, substitute):
        await heir.confirm("gm replace", side=table.sides[0], substitute=player.actor)
        assert f"✏️ `{table.line}`" in await player.say("turn")
    assert "no seat" in (await server.blue.click(old_panel, "Ready")).content
    assert f"<#{server.channel.id}>" in await substitute.say("game waiting")
    assert "No game" in await server.blue.say("game waiting")
    assert not any(table.line in post.content for post in server.posts())
    # The computer's seat closes the wait, once Red is ready.
    await server.red.slash("ready")
    await heir.confirm("gm replace", player=substitute.actor)
    await heir.click(await heir.slash("gm rewind", to="#1"), "Rewind")
    log = await server.red.say("log", turn=1)
    assert f"{server.gm.mention}, has looked at" in log
    assert f"{heir.mention}, the GM, who now sees its sealed orders" in log
    assert all(f"is taken by {holder}" in log for holder in (substitute.mention, "the computer"))


async def test_a_ready_is_taken_back_and_an_edit_clears_it(server, table):
    await begin(server, table)
    before = await until(server, lambda record: len(record["waiting_for"]) == 2)
    await server.blue.slash("ready")
    await server.blue.slash("unready")
    await server.red.slash("ready")
    assert server.awaited() == [server.blue]
    await server.gm.slash("gm edit", text=table.removal, reason="Mutiny")
    assert "Mutiny" in server.posts()[-1].content
    assert server.awaited() == [server.blue, server.red]
    assert (await server.export())["units"] != before["units"]
    await server.gm.slash("gm rewind")
    assert (await server.export())["units"] == before["units"]


@pytest.mark.usefixtures("real_pictures")
async def test_a_game_moves_in_mid_fight_and_its_dice_are_checked_and_reported(table, tmp_path, monkeypatch):
    async def host(stack, name):
        return Server(await stack.enter_async_context(sandbox(tmp_path / name)), tmp_path / name, stack)

    async with AsyncExitStack() as stack:
        old = await host(stack, "old.db")
        await begin(old, table, "live")
        before = await until(old, shots)
        writer = old.awaited()[0]
        line = re.search("▫️ `(.+?)`", await writer.say("turn"))[1]
        await writer.slash("plan", text=line)
        file = await back_up(old)
        monkeypatch.setenv("AIRBOSS_DATABASE", str(old.path))
        assert "Copied 1 game" in CliRunner().invoke(app, ["backup", str(tmp_path / "copy.db")]).output
        with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
            assert line in copy.execute("SELECT info FROM games").fetchone()[0]
        await old.gm.confirm("gm end")
        original = await old.export()
        assert original["dice"][-1]["secret"].encode() not in gzip.decompress(file[1])

    async with AsyncExitStack() as stack:
        new = await host(stack, "new.db")
        await new.gm.slash("gm restore", file=file)
        after = await new.export()
        assert all(after[key] == before[key] for key in ("turn", "step", "waiting_for", "units", "rolls"))
        assert f"✏️ `{line}`" in await (new.blue if writer is old.blue else new.red).say("turn")
        await until(new, lambda record: len(record["rolls"]) > len(before["rolls"]))
        later = {roll["turn"] for roll in (await new.export())["rolls"]}
        await new.gm.slash("gm rewind")
        rewound_to = (await new.export())["turn"]
        redrawn = sorted({before["turn"], *(turn for turn in later if turn > rewound_to)})
        await until(new, lambda record: len(record["rolls"]) > len(before["rolls"]))
        await new.gm.confirm("gm end")
        record = await new.export()
        await new.open()
        assert "`1`" in await new.spectator.say("game list")
        report = await new.spectator.slash("game report", game="1")
        gif, page = await files(report)

    assert frames_in(gif) > 1
    assert mapped_turns(page) == list(range(record["turn"] + 1))
    for text in (report.content, page):
        assert "1 rewind, 1 backup, 1 restore." in text
        assert re.search(rf"New dice were drawn for turns? {', '.join(map(str, redrawn))}\.", text)
    assert re.findall(r"\*\*(\w+)\*\*: ", report.content.partition("### Luck")[2]) == table.rollers

    checked = verify(tmp_path, record, original)
    assert f"{len(record['rolls']) + len(record['undone']['rolls'])} rolls checked and found right" in checked.output
    assert all(f"\n{roller}: " in checked.output for roller in table.rollers)
    assert checked.output.count("(new dice") == len(redrawn)
    monkeypatch.setattr(sys, "argv", ["check.py", str(tmp_path / "0.json")])
    exec(DERIVATION, {})
    faces = record["rolls"][-1]["faces"]
    faces[0] = faces[0] % 5 + 1
    assert verify(tmp_path, record, original).exit_code == 1
    with pytest.raises(AssertionError):
        exec(DERIVATION, {})


async def test_survivors_are_taken_from_an_earlier_game_where_it_has_fleet_files(server, table):
    await begin(server, table)
    await server.gm.slash("gm edit", text=table.removal, reason="Mutiny")
    await server.gm.confirm("gm end")
    await server.gm.slash("game new")
    await server.red.slash("game join", side="Blue")
    assert "`/game list` as `game`" in await server.red.say("fleet export")
    assert table.sides[1] in await server.red.complete("fleet export", "side", "", game="1")
    reply = await server.red.slash("fleet export", game="1")
    if table is not TABLES["fullthrust"]:
        assert "has no fleet files" in reply.content
        return
    assert "Say which `side`: Blue, Red." in await server.spectator.say("fleet export", game="1")
    await server.red.slash("fleet add", file=("fleet.toml", await reply.attachments[0].read()))
    assert (await server.unit("B1"))["name"] == "Anvil"
