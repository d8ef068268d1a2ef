"""Where a game can be opened, and by whom."""

import discord
from simcord.backend.models import Overwrite
from simcord.enums import ChannelType, OverwriteType


async def thread_of(server, kind):
    server.env.backend.create_thread(server.channel.id, "battle", server.gm.id, type=kind)
    await server.env.settle()
    [thread] = server.channel.threads
    return thread


def limit_the_bot(server):
    """Leave it without Manage Threads, as its invite does."""
    backend, denied = server.env.backend, discord.Permissions(manage_threads=True).value
    backend.set_overwrite(server.channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, deny=denied))


async def test_a_private_thread_needs_the_bot_added_first(server):
    limit_the_bot(server)
    thread = await thread_of(server, ChannelType.PRIVATE_THREAD)
    bot = server.env.backend.bot_user.id
    assert f"mentioning <@{bot}>" in (await server.open(channel=thread)).content
    assert "No game" in await server.gm.say("game list", channel=thread)
    server.env.backend.add_thread_member(thread.id, bot)
    assert "is open" in (await server.open(channel=thread)).content
    assert "Join a side" in server.board(thread).content


async def test_a_locked_thread_needs_unlocking_first(server):
    limit_the_bot(server)
    thread = await thread_of(server, ChannelType.PUBLIC_THREAD)
    server.env.backend.edit_channel(thread.id, {}, thread_metadata={"locked": True})
    await server.env.settle()
    assert "Unlock it" in (await server.open(channel=thread)).content


async def test_everyone_can_be_the_gm_role(server):
    manager = server.member(
        "manager", server.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    )
    assert "needs the Manage Threads" in await server.blue.say("game new", scenario="patrol")
    await manager.slash("gm role", role=server.guild.default_role)
    assert "is open" in await server.blue.say("game new", scenario="patrol")
