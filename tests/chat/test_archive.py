"""Lists of games."""

import json

from tests.chat.scenarios import BROADSIDES


async def test_a_channel_keeps_its_finished_games(server):
    assert "No game" in await server.spectator.say("game list")
    await server.open(channel=server.guild.create_text_channel("elsewhere"))
    await server.begin(BROADSIDES)
    await server.red.confirm("game concede")
    first = await server.export()
    await server.open("patrol")
    newest, oldest, _ = (await server.spectator.say("game list")).splitlines()
    assert (newest[:3], "Not yet started" in newest) == ("`2`", True)
    assert oldest == "`1` **Drill** · **Blue** won on turn 1."
    [(value, label)] = (await server.spectator.complete("game export", "game", "drill")).items()
    for typed in (value, label):
        reply = await server.spectator.slash("game export", game=typed)
        assert json.loads(await reply.attachments[0].read()) == first
    assert (await server.export())["game"] == "starfighter"
    assert "has had 2 games" in await server.spectator.say("game export", game="3")


async def test_a_player_lists_the_games_that_await_them_the_most_pressing_first(server):
    other = server.guild.create_text_channel("other")
    await server.begin(BROADSIDES)
    await server.begin(BROADSIDES, channel=other)
    await server.gm.slash("gm deadline", channel=other, hours=2)

    async def listed(player):
        return [line.split()[0] for line in (await player.say("game waiting")).splitlines()]

    here, there = f"<#{server.channel.id}>", f"<#{other.id}>"
    assert await listed(server.blue) == [there, here]
    await server.blue.slash("ready", channel=other)
    assert (await listed(server.blue), await listed(server.red)) == ([here], [there, here])
    await server.gm.confirm("gm end")
    assert "No game on this server" in await server.blue.say("game waiting")
