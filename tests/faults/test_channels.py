"""What a server's staff and members can do to a game's channel."""

import discord
import pytest
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.chat.scenarios import BROADSIDES


def reports(server, channel=None):
    return sum("wins the initiative" in post.content for post in server.posts(channel))


def automod(server, word):
    """Refuses any message whose text has the word, as Discord's keyword rule does."""
    note = server.wire.append

    def check(request):
        note(request)
        body = request.json if isinstance(request.json, dict) else {}
        if word in (body.get("data", body).get("content") or ""):
            raise BackendError(400, 200000, "Message was blocked by automatic moderation")

    server.wire.append = check


async def test_a_deleted_channel_stops_its_clock_and_keeps_its_game(server):
    doomed = server.guild.create_text_channel("doomed")
    await server.begin(BROADSIDES, channel=doomed)
    await server.begin(BROADSIDES)
    server.env.backend.delete_channel(doomed.id)
    await server.wait(hours=25)
    rows = server.env.bot.referee.database.rows
    assert await rows("SELECT * FROM outbox") == []
    assert await rows("SELECT DISTINCT game FROM timers") == [(2,)]
    assert await rows("SELECT count(*) FROM games") == [(2,)]
    assert reports(server) == 1


@pytest.mark.parametrize("permission", ["send_messages", "view_channel"])
async def test_posts_resume_when_a_permission_is_restored(server, permission):
    backend, denied = server.env.backend, discord.Permissions(**{permission: True}).value
    await server.begin(BROADSIDES)
    backend.set_overwrite(server.channel.id, Overwrite(backend.bot_user.id, OverwriteType.MEMBER, deny=denied))
    await server.ready_all()
    assert reports(server) == 0
    backend.delete_overwrite(server.channel.id, backend.bot_user.id)
    await server.env.settle()
    assert reports(server) == 1
    assert "step 4A" in server.board().content


async def test_a_barred_channel_is_tried_seldom_and_resumes_with_no_word_from_discord(server):
    await server.begin(BROADSIDES)
    await server.blue.slash("ready")
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await server.red.slash("ready")
    before = len(server.wire)
    await server.wait(hours=3)
    assert len(server.wire) - before == 6  # after 1, 3, 9, 27, 60 and 60 minutes
    server.env.backend.faults.clear()
    await server.wait(hours=1)
    assert reports(server) == 1


async def test_a_locked_thread_resumes_when_it_is_reopened(server):
    created = server.env.backend.create_thread(server.channel.id, "slow", server.gm.id)
    await server.env.settle()
    [thread] = server.channel.threads
    await server.begin(BROADSIDES, channel=thread)
    server.env.backend.edit_channel(created.id, {}, thread_metadata={"archived": True, "locked": True})
    server.env.inject_error("POST", f"/channels/{thread.id}/messages", status=400, code=160005, times=None)
    await server.wait(hours=24.1)
    assert reports(server, thread) == 0
    server.env.backend.faults.clear()
    server.env.backend.edit_channel(created.id, {}, thread_metadata={"archived": False, "locked": False})
    await server.env.settle()
    assert reports(server, thread) == 1


async def test_closed_direct_messages_hold_up_nothing(server):
    await server.red.slash("notify", dm=True)
    direct = server.env.backend.get_dm_channel(server.red.id)
    server.env.inject_error("POST", f"/channels/{direct.id}/messages", status=403, code=50007, times=None)
    await server.begin(BROADSIDES)
    assert [request.path for request in server.wire].count(f"/channels/{direct.id}/messages") == 1
    assert server.red.id in server.pinged(server.posts()[-1])
    await server.ready_all()
    assert reports(server) == 1


async def test_a_ship_name_that_automod_refuses_goes_in_a_file(server):
    await server.begin(BROADSIDES, pace="express")
    automod(server, "Kestrel")
    answer = await server.blue.slash("unit", unit="B1")
    assert "AutoMod" in answer.content
    assert b"Kestrel" in await answer.attachments[-1].read()
    await server.ready_all()
    report = server.posts()[-1]
    assert server.pinged(report) == {player.id for player in server.awaited()}
    assert [file.filename for file in report.attachments] == ["map.png", "report.txt"]
    assert b"Kestrel" in await report.attachments[-1].read()


async def test_an_answer_that_automod_refuses_keeps_its_own_file(server):
    await server.begin(BROADSIDES)
    automod(server, "public record")
    record, text = (await server.blue.slash("game export")).attachments
    assert b'"rolls"' in await record.read()
    assert b"public record" in await text.read()


async def test_a_board_that_automod_refuses_keeps_its_buttons(server):
    automod(server, "## Drill")
    await server.open(BROADSIDES)
    assert "`/status` has it" in server.board().content
    assert "You play **Blue**" in (await server.blue.click(server.board(), "Join Blue")).content


async def expire(server, player, command, **options):
    server.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await player.actor.slash(server.channel, command, **options)
    return server.posts()[-1]


async def test_the_answer_to_an_expired_interaction_reaches_its_player_alone(server):
    await server.begin(BROADSIDES)
    notices = []
    for text, answer in (("B1 P1+1", "B1 P1+1"), ("B2 +9", "needs 9")):
        notice = await expire(server, server.blue, "orders", text=text)
        notices.append(notice.content)
        assert server.pinged(notice) == {server.blue.id}
        assert (await server.red.actor.click(notice, label="Show me")).followups == []
        [late] = (await server.blue.actor.click(notice, label="Show me")).followups
        assert late.ephemeral
        assert answer in late.content
    assert notices[0] == notices[1]
    assert (await server.blue.actor.slash(server.channel, "turn")).followups == []


async def test_an_expired_roll_is_posted_in_the_channel(server):
    await server.begin(BROADSIDES)
    post = await expire(server, server.blue, "roll", dice="2d6", reason="boarding")
    assert "boarding" in post.content
    assert len((await server.export())["rolls"]) == 1
