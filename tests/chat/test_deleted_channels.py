"""A game outlasts its channel."""

import discord
import pytest

from tests.chat.harness import buttons, values
from tests.chat.scenarios import BROADSIDES
from tests.chat.stored import tables
from tests.chat.unannounced import unannounced

NOT_WAITING = "No game on this server is waiting for you."


async def thread_of(server, parent):
    server.env.backend.create_thread(parent.id, "battle", server.gm.id)
    await server.env.settle()
    return parent.threads[-1]


async def delete(server, channel, *, offline=False):
    if offline:
        with unannounced(server):
            server.env.backend.delete_channel(channel.id)
        await server.restart()
    else:
        server.env.backend.delete_channel(channel.id)
        await server.env.settle()


@pytest.fixture
async def doomed(server):
    channel = server.guild.create_text_channel("doomed")
    await server.begin(BROADSIDES, channel=channel)
    return channel


@pytest.mark.parametrize("offline", [False, True])
@pytest.mark.parametrize("kind", ["channel", "thread"])
async def test_the_game_stops_waiting_and_goes_on_where_it_is_moved(server, kind, offline):
    place = await thread_of(server, server.channel) if kind == "thread" else server.guild.create_text_channel("doomed")
    await server.begin(BROADSIDES, channel=place)
    await server.ready_all(place)
    before, awaited = await server.export(place), server.awaited(place)
    await delete(server, place, offline=offline)
    assert await awaited[0].say("game waiting") == NOT_WAITING
    await server.wait(hours=72)

    assert "Moved here" in (await server.gm.click(await server.gm.slash("gm recover"), "Move it here")).content
    after = await server.export()
    assert [after[key] for key in ("step", "units", "dice", "rolls")] == [
        before[key] for key in ("step", "units", "dice", "rolls")
    ]
    assert server.awaited() == awaited
    assert server.pinged(server.posts()[-1]) == {player.id for player in awaited}
    assert f"<#{server.channel.id}>" in await awaited[0].say("game waiting")
    await server.wait(hours=24.1)
    assert "deadline has passed" in "".join(post.content for post in server.posts())
    assert "Rewound" in await server.gm.say("gm rewind")


async def test_an_archived_thread_is_not_taken_for_deleted_until_its_channel_is(server):
    parent = server.guild.create_text_channel("parent")
    thread = await thread_of(server, parent)
    await server.begin(BROADSIDES, channel=thread)
    server.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await server.restart()
    assert f"<#{thread.id}>" in await server.blue.say("game waiting")
    assert "not the GM of any game" in await server.gm.say("gm recover")
    with unannounced(server):
        server.env.backend.delete_channel(thread.id)
    await delete(server, parent)
    assert await server.blue.say("game waiting") == NOT_WAITING


async def test_its_backup_can_be_restored(server, doomed):
    await delete(server, doomed)
    reply = await server.gm.click(await server.gm.slash("gm recover"), "Back it up")
    assert await server.blue.say("game waiting") == NOT_WAITING
    await server.gm.slash("gm restore", file=("backup.gz", await reply.attachments[0].read()))
    assert server.awaited() == [server.blue, server.red]


async def test_it_is_offered_only_to_its_gm_and_to_that_servers_managers(server, doomed):
    role = server.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    await delete(server, doomed)
    assert "not the GM of any game" in await server.blue.say("gm recover")
    other = server.neighbour(shard=0)
    elsewhere = await other.guild.add_member(server.gm.actor.user).slash(other.channel, "gm recover")
    assert "not the GM of any game" in elsewhere.response.content
    staff = server.member("staff", role)
    offer = await staff.slash("gm recover")
    assert buttons(offer) == ["Move it here", "Delete it"]
    await staff.click(await staff.click(offer, "Delete it"), "Delete the game")
    assert tables(server)["games"] == []


async def test_it_moves_only_to_a_vacant_channel_and_only_once(server, doomed):
    await server.begin("first-contact")
    await delete(server, doomed)
    first, second = await server.gm.slash("gm recover"), await server.gm.slash("gm recover")
    assert "already has a game" in (await server.gm.click(first, "Move it here")).content
    await server.gm.confirm("gm end")
    await server.gm.click(first, "Move it here")
    assert "already been moved" in (await server.gm.click(second, "Move it here")).content
    await server.restart()
    assert (await server.gm.say("game list")).splitlines()[0].startswith("`2`")
    assert "Waiting for Blue, Red" in await server.gm.say("status")


async def test_a_paused_game_stays_paused(server, doomed):
    await server.gm.slash("gm pause", channel=doomed)
    await delete(server, doomed)
    await server.gm.click(await server.gm.slash("gm recover"), "Move it here")
    assert "The clock is paused." in server.board().content


async def test_finished_games_and_lobbies_can_be_picked_from_a_menu(server, doomed, monkeypatch):
    monkeypatch.setattr("bot.chat.handlers.recover.PAGE_SIZE", 1)
    await server.gm.click(await server.gm.slash("gm end", channel=doomed), "End the game")
    await server.open(BROADSIDES, channel=doomed)
    await delete(server, doomed, offline=True)
    menu = await server.gm.slash("gm recover")
    menu = await server.gm.select(menu, "Pick a game", values(menu, "Pick a game")[-1])
    await server.gm.click(await server.gm.select(menu, "Pick a game", *values(menu, "Pick a game")), "Move it here")
    assert (await server.export())["dice"]
    await server.gm.click(await server.gm.slash("gm recover"), "Move it here")
    await server.blue.click(server.board(), "Join Blue")
    assert server.blue.mention in server.board().content
