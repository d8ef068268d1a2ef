"""A wait's clock starts when its ping is delivered."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.referee.service import Referee
from bot.storage import timers
from bot.storage.database import open_database
from tests.chat.clocks import APART, due_in
from tests.referee.started import start


async def bar(server):
    backend, denied = server.env.backend, discord.Permissions(send_messages=True).value
    backend.set_overwrite(server.channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, deny=denied))
    await server.env.settle()


async def unbar(server):
    server.env.backend.delete_overwrite(server.channel.id, server.env.backend.bot_user.id)
    await server.env.settle()


async def bar_turn_2(server):
    await server.begin(APART)
    await bar(server)
    await server.ready_all()


def hours_shown(server, message):
    moments = set(re.findall(r"<t:(\d+):", message.content))
    return [round((int(moment) - server.env.now().timestamp()) / 3600, 2) for moment in moments]


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_clock_waits_for_the_ping_and_then_gives_the_whole_time(server, restarts):
    await server.red.slash("notify", dm=True)
    await bar_turn_2(server)
    await server.wait(hours=30)
    if restarts:
        await server.restart()
    await server.wait(hours=20)
    status = await server.blue.say("status")
    assert ("Turn 2 " in status, "Due" in status) == (True, False)
    await unbar(server)
    _, ping = server.posts()
    direct = server.red.actor.user.dm_channel.history()[-1]
    assert hours_shown(server, ping) == hours_shown(server, direct) == [due_in(server)] == [24]
    if restarts:
        await server.restart()
    await server.wait(hours=19.9)
    assert len(server.posts()) == 2
    await server.wait(hours=0.1)
    assert [hours_shown(server, reminder) for reminder in server.posts()[2:]] == [[4], [4]]
    await server.wait(hours=3.9)
    assert "Turn 2 " in server.board().content
    await server.wait(hours=0.11)
    assert "Turn 3 " in server.board().content


async def test_a_ping_that_goes_at_once_costs_no_more_writing(server):
    await server.begin(APART)
    await server.ready_all()
    assert await server.env.bot.referee.database.rows("SELECT what FROM actions WHERE interaction IS NULL") == []


async def test_a_pause_before_the_ping_keeps_the_whole_time(server):
    await bar_turn_2(server)
    await server.wait(hours=30)
    await server.gm.slash("gm pause")
    await unbar(server)
    assert "paused" in server.board().content
    assert [hours_shown(server, post) for post in server.posts()[1:]] == [[], []]
    await server.gm.slash("gm resume")
    assert due_in(server) == 24


async def test_every_waiting_ping_shows_the_latest_setting_of_the_clock(server):
    await bar_turn_2(server)
    await server.gm.slash("gm deadline", hours=2)
    await server.wait(hours=5)
    await unbar(server)
    assert [hours_shown(server, post) for post in server.posts()[1:]] == [[2], [2]]
    assert due_in(server) == 2


async def test_the_ping_of_a_wait_that_has_closed_shows_no_deadline(server):
    await bar_turn_2(server)
    for player in (server.blue, server.red):
        await player.slash("ready")
    await server.wait(hours=5)
    await unbar(server)
    assert [hours_shown(server, post) for post in server.posts()[1:]] == [[], [24]]


async def test_a_reminder_that_comes_too_late_is_dropped(server):
    await server.begin(APART)
    await bar(server)
    await server.wait(hours=60)
    await unbar(server)
    _, ping = server.posts()
    assert "Turn 2 " in ping.content
    assert hours_shown(server, ping) == [24]


async def test_no_timer_fires_before_its_ping_has_been_tried(tmp_path):
    async with open_database(tmp_path / "games.db") as database:
        await start(Referee(database, lambda: 0), 1)
        assert await timers.earliest(database, [True], ()) is None
        await database.rows("DELETE FROM outbox")
        assert (await timers.earliest(database, [True], ())).due == 20 * 3600


async def test_a_substitutes_ping_stops_a_running_clock_until_it_arrives(server):
    await server.begin(APART)
    await server.wait(hours=10)
    await bar(server)
    await server.gm.confirm("gm replace", player=server.red.actor, substitute=server.spectator.actor)
    await server.wait(hours=30)
    await unbar(server)
    assert server.spectator.id in server.pinged(server.posts()[-1])
    assert hours_shown(server, server.posts()[-1]) == [due_in(server)] == [14]
