"""Moving a game in mid-turn."""

import gzip
import json
from contextlib import AsyncExitStack

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.sandbox import sandbox
from tests.chat.harness import Server
from tests.chat.records import back_up
from tests.chat.scenarios import BROADSIDES, CARRIERS


async def test_a_game_moves_to_a_new_bot_with_its_sealed_orders_and_its_past(tmp_path):
    async def host(stack, name):
        return Server(await stack.enter_async_context(sandbox(tmp_path / name)), tmp_path / name, stack)

    def verify(*arguments):
        result = CliRunner().invoke(app, ["verify", *map(str, arguments)])
        assert result.exit_code == 0, result.output
        return result.output

    async with AsyncExitStack() as stack:
        old = await host(stack, "old.db")
        await old.begin(BROADSIDES, pace="express")
        await old.play_until("Turn 3")
        await old.red.slash("doctrine", topic="target", answer="weakest")
        await old.red.slash("plan", text="R1 -; R2 -; R1 fire B2")
        await old.red.slash("ready")
        file = await back_up(old)
        assert "has taken a backup" in old.posts()[-1].content
        before, log = await old.export(), await old.red.say("log", turn=1)
        await old.gm.confirm("gm end")
        (tmp_path / "old.json").write_text(json.dumps(ended := await old.export()))
        # Turn 2's secret is posted only when turn 3's orders close.
        assert [each["secret"].encode() in gzip.decompress(file[1]) for each in ended["dice"]] == [True, False, False]

    async with AsyncExitStack() as stack:
        new = await host(stack, "new.db")
        assert (new.blue.id, new.red.id) == (old.blue.id, old.red.id)
        heir = new.member("heir", new.gm_role)
        await heir.slash("gm restore", file=file)
        assert "a new one has been drawn" in new.posts()[-1].content
        assert f"GM {heir.mention}" in new.board().content
        assert f"<t:{new.env.now().timestamp() + 24 * 3600:.0f}:R>" in new.board().content
        assert (new.awaited(), new.pinged(new.posts()[-1])) == ([new.blue], {new.blue.id})
        assert "Turn 3" in await new.blue.say("game waiting")
        after = await new.export()
        assert after | {"dice": None, "events": after["events"][:-1]} == before | {"dice": None}
        assert await new.red.say("log", turn=1) == log
        assert "✏️ `R1 fire B2" in await new.red.say("turn")
        assert "`weakest`" in await new.red.say("doctrine")
        await new.play_until("over")
        (tmp_path / "new.json").write_text(json.dumps(await new.export()))
        stranded = sum(roll["turn"] == 2 for roll in before["rolls"])
        assert f"{stranded} rolls of turn 2 cannot be checked from this file" in verify(tmp_path / "new.json")
        assert "cannot" not in verify(tmp_path / "new.json", "--original", tmp_path / "old.json")
        await heir.click(await heir.slash("gm rewind", to="turn 2"), "Rewind")
        assert (await new.export())["rolls"] == [roll for roll in before["rolls"] if roll["turn"] == 1]


@pytest.mark.parametrize("scenario", [CARRIERS, "patrol"], ids=["fullthrust", "starfighter"])
async def test_a_game_is_copied_to_another_channel_before_during_and_after_play(server, scenario):
    await server.open(scenario)
    await server.blue.slash("game join")
    await server.gm.slash("game computer")
    for number, command in enumerate(["game start", "gm end", "status"]):
        channel = server.guild.create_text_channel(f"copy-{number}")
        assert "Restored" in await server.gm.say("gm restore", channel=channel, file=await back_up(server))
        assert "has restored" in server.posts(channel)[-1].content
        assert (await server.export(channel))["units"] == (await server.export())["units"]
        assert server.board(channel).content.splitlines()[:-1] == server.board().content.splitlines()[:-1]
        await (server.gm.confirm if command == "gm end" else server.gm.slash)(command)


async def test_a_bad_file_opens_no_game_and_an_edited_one_cannot_ping_or_link(server):
    await server.begin(BROADSIDES, pace="express")
    await server.ready_all()
    name, data = await back_up(server)
    other = server.guild.create_text_channel("other")
    export = json.dumps(await server.export()).encode()
    assert "not a file from `/gm backup`" in await server.gm.say("gm restore", channel=other, file=(name, export))
    assert "no game in this channel" in await server.gm.say("status", channel=other)

    lines = [json.loads(line) for line in gzip.decompress(data).splitlines()]
    bait = "@everyone <@&1> [prize](https://example.com) discord.gg/x"
    lines[0]["state"]["table"]["name"] = bait
    for line in lines:
        line |= {"outcome": f"# {bait}"} if line["is"] == "event" else {}
    edited = "\n".join(map(json.dumps, lines)).replace("@", "\\u0040")
    await server.gm.slash("gm restore", channel=other, file=(name, gzip.compress(edited.encode())))
    shown = [server.board(other), *server.posts(other), await server.blue.slash("log", channel=other, turn=1)]
    for message in shown:
        assert "prize" in message.content
        assert not any(live in message.content for live in ("@everyone", "<@&", "://", "](", "discord.gg", "\n# "))
