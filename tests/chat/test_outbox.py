"""Whatever is committed is posted, once and in order."""

from bot.chat.failures import Failure
from bot.chat.posts.outbox import BACK_OFF
from tests.chat.scenarios import BROADSIDES


async def test_a_server_error_is_retried(server):
    await server.begin(BROADSIDES)
    server.env.inject_error("POST", "/channels/*/messages", status=503)
    await server.ready_all()
    assert [post.content.count("wins the initiative") for post in server.posts()] == [0, 1]


async def test_a_channel_that_refuses_is_parked_and_a_restart_resumes_it(server):
    await server.begin(BROADSIDES)
    other = server.guild.create_text_channel("other")
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=403, code=50013, times=None)
    await server.ready_all()
    await server.begin(channel=other)
    assert (len(server.posts()), len(server.posts(other))) == (1, 1)
    server.env.backend.faults.clear()
    await server.restart()
    assert "wins the initiative" in server.posts()[-1].content
    assert "step 4A" in server.board().content


async def test_a_deleted_board_is_posted_and_pinned_again(server):
    await server.begin()
    server.env.backend.delete_message(server.channel.id, server.board().id)
    await server.blue.slash("ready")
    assert server.awaited() == [server.red]


async def test_an_archived_thread_is_reopened(server):
    created = server.env.backend.create_thread(server.channel.id, "slow", server.gm.id)
    await server.env.settle()
    [thread] = server.channel.threads
    await server.begin(BROADSIDES, channel=thread)
    server.env.backend.edit_channel(created.id, {}, thread_metadata={"archived": True})
    await server.wait(hours=25)
    assert "step 4A" in server.board(thread).content


async def test_a_report_that_discord_will_not_take_still_pings(server):
    await server.begin(BROADSIDES)
    server.env.inject_error("POST", "/channels/*/messages", status=400, code=200000, times=2)
    await server.ready_all()
    assert "`/log` has it" in server.posts()[-1].content
    assert server.pinged(server.posts()[-1]) == {player.id for player in server.awaited()}


async def test_a_report_waits_for_a_server_that_is_unavailable(server, monkeypatch):
    await server.begin(BROADSIDES)
    await server.blue.slash("ready")
    guild = server.env.bot.get_guild(server.guild.id)
    guild.unavailable = True
    monkeypatch.setitem(BACK_OFF, Failure.TEMPORARY, (60, 60))  # long enough for simcord to leave it asleep
    await server.red.slash("ready")
    assert len(server.posts()) == 1
    guild.unavailable = False
    await server.wait(hours=0.1)
    assert "wins the initiative" in server.posts()[-1].content
