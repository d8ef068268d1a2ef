"""A server's games are deleted 30 days after it removes the bot."""

import pytest
from simcord.backend import serializers

from tests.chat.scenarios import BROADSIDES
from tests.chat.stored import places_with, tables
from tests.chat.unannounced import unannounced

DAY = 24


async def remove(server, *, announced=True, outage=False):
    """Returns a function that brings the server back."""
    backend = server.env.backend
    guild = backend.guilds.pop(server.guild.id)
    if announced:
        backend.emit("GUILD_DELETE", {"id": str(guild.id)} | ({"unavailable": True} if outage else {}))
    await server.env.settle()

    async def bring_back():
        backend.guilds[guild.id] = guild
        backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
        await server.env.settle()

    return bring_back


@pytest.fixture(autouse=True)
async def game(server, monkeypatch):
    monkeypatch.setattr("bot.referee.clock.timekeeper.HEARTBEAT", 86_400)  # a month passes in fewer steps
    monkeypatch.setattr("bot.referee.clock.timekeeper.LONGEST_SILENCE", 86_460)  # or each step would be an outage
    await server.begin(BROADSIDES)


@pytest.mark.parametrize("offline", [False, True])
async def test_everything_about_that_server_goes_after_30_days_and_no_sooner(server, offline):
    other = server.neighbour(shard=0)
    await other.open(BROADSIDES)
    await server.env.bot.referee.set_gm_role(server.guild.id, server.gm_role.id)
    await remove(server, announced=not offline)
    await server.restart()
    await server.wait(hours=15 * DAY)
    await server.restart()
    await server.wait(hours=15 * DAY - 1)
    assert len(tables(server)["games"]) == 2
    await server.wait(hours=2)
    assert [places_with(server, each.id) for each in (server.guild, server.channel, server.blue)] == [set()] * 3
    assert "Not yet started" in await other.gm.say("game list")


async def test_a_removal_that_is_never_announced_is_found_within_a_day(server):
    await server.gm.slash("gm pause")
    await remove(server, announced=False)
    await server.wait(hours=31 * DAY + 1)
    assert tables(server)["games"] == []


async def test_adding_the_bot_back_keeps_the_game_with_the_time_that_was_left(server):
    await server.wait(hours=14)
    bring_back = await remove(server)
    await server.wait(hours=29 * DAY)
    await bring_back()
    await server.wait(hours=9)
    assert server.awaited() == [server.blue, server.red]
    assert "deadline has passed" not in "".join(post.content for post in server.posts())
    await server.wait(hours=2)
    assert "deadline has passed" in "".join(post.content for post in server.posts())
    await server.wait(hours=31 * DAY)
    assert len(tables(server)["games"]) == 1


async def test_being_added_back_while_the_bot_is_offline_cancels_the_deletion(server):
    bring_back = await remove(server)
    with unannounced(server):
        await bring_back()
    await server.restart()
    assert tables(server)["removals"] == []


async def test_a_ping_that_the_removal_held_up_gives_a_full_wait_on_the_bots_return(server):
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=None)
    await server.ready_all()
    bring_back = await remove(server)
    await server.wait(hours=DAY)
    server.env.backend.faults.clear()
    await bring_back()
    await server.wait(hours=23)
    assert "deadline has passed" not in "".join(post.content for post in server.posts())
    await server.wait(hours=2)
    assert "deadline has passed" in "".join(post.content for post in server.posts())


async def test_an_outage_is_not_a_removal(server):
    await server.gm.slash("gm pause")
    await remove(server, outage=True)
    await server.wait(hours=32 * DAY)
    assert len(tables(server)["games"]) == 1
    assert tables(server)["removals"] == []


async def test_nothing_is_deleted_while_discord_cannot_confirm_the_removal(server):
    await remove(server)
    await server.wait(hours=29 * DAY)
    server.env.inject_error("GET", "/users/@me/guilds", status=503, times=None)
    await server.wait(hours=2 * DAY)
    assert len(tables(server)["games"]) == 1
    server.env.backend.faults.clear()
    await server.wait(hours=2)
    assert tables(server)["games"] == []
