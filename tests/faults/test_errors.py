"""A game that is broken, a bug and a bad disk: each is told plainly, and spreads no further."""

import asyncio
import logging
import re
import threading
from unittest.mock import Mock

import pytest

from bot.chat.handlers import turn
from bot.logs import RedactingFormatter
from bot.referee.clock import deadlines, timekeeper
from bot.referee.play import flow
from bot.referee.service import Referee
from bot.storage.database import open_database
from tests.chat.scenarios import BROADSIDES
from tests.referee.started import start


@pytest.fixture
def logged(server):
    """The errors, as the host would read them. Without this, the harness fails a test at the first."""
    seen = []
    server.errors.emit = lambda record: seen.append(RedactingFormatter("the-token").format(record))
    return seen


def fail(*_arguments, **_options):
    raise KeyError("B1 " + "P1+1")


async def test_an_error_halfway_leaves_the_game_as_it_was(server, logged, monkeypatch):
    await server.begin(BROADSIDES)
    await server.blue.slash("ready")
    before = await server.export()
    with monkeypatch.context() as patch:
        patch.setattr(flow, "open_wait", fail)
        answer = await server.red.say("ready")
    reference = re.fullmatch(r"Something went wrong \(reference (\d+)\)\. The game is as it was\.", answer)[1]
    [entry] = logged
    assert (reference in entry, "in _play" in entry, "KeyError" in entry, "B1 P1+1" in entry) == (*[True] * 3, False)
    assert await server.export() == before
    assert "Your draft is in" in await server.red.say("ready")


async def test_an_error_after_the_commit_does_not_claim_that_nothing_changed(server, logged, monkeypatch):
    await server.begin(BROADSIDES)
    with monkeypatch.context() as patch:
        patch.setattr(turn, "panel", fail)
        assert "What you sent was saved" in await server.blue.say("orders", text="B1 P1+1")
    assert "B1 P1+1" in await server.blue.say("turn")


async def test_a_picture_that_cannot_be_drawn_costs_only_the_picture(server, logged, monkeypatch):
    monkeypatch.setattr("bot.referee.pictures.draw", Mock(side_effect=OSError("cannot open the font")))
    await server.begin(BROADSIDES)
    assert "begins" in server.posts()[0].content
    [apology] = (await server.blue.actor.slash(server.channel, "map")).followups
    assert re.search(r"reference (\d+)", apology.content)[1] in logged[-1]


async def test_a_corrupt_game_holds_up_no_other(server, logged):
    broken = server.guild.create_text_channel("broken")
    await server.begin(BROADSIDES, channel=broken)
    await server.begin(BROADSIDES)
    rows = server.env.bot.referee.database.rows
    await rows("UPDATE games SET state = substr(state, 1, 50) WHERE id = 1")
    await rows("INSERT INTO outbox (game, channel, post) VALUES (1, ?1, NULL), (1, ?1, '{')", broken.id)
    await server.restart()
    await server.wait(hours=26)
    assert "step 4A" in server.board().content
    assert "Something went wrong" in await server.blue.say("ready", channel=broken)
    _, notice = server.posts(broken)
    assert any(re.search(r"reference ([\d-]+)", notice.content)[1] in entry for entry in logged)
    assert await rows("SELECT * FROM outbox") == []


async def test_a_deadline_that_raises_is_reported_once_and_tried_again(server, logged, monkeypatch):
    broken, expire = server.guild.create_text_channel("broken"), deadlines.expire
    await server.begin(BROADSIDES, channel=broken)
    await server.begin(BROADSIDES)
    with monkeypatch.context() as patch:
        patch.setattr(deadlines, "expire", lambda context: (fail if context.match.id == 1 else expire)(context))
        await server.wait(hours=25)
    assert ("step 4A" in server.board().content, "step 4A" in server.board(broken).content) == (True, False)
    assert len(logged) == sum("Something went wrong" in post.content for post in server.posts(broken)) == 1
    await server.wait(hours=0.2)
    assert "step 4A" in server.board(broken).content


async def test_a_deadline_that_never_finishes_holds_up_no_other(tmp_path, monkeypatch):
    released, expire = threading.Event(), deadlines.expire
    monkeypatch.setattr(
        deadlines, "expire", lambda context: (context.match.id == 2 or released.wait(), expire(context))
    )
    async with open_database(tmp_path / "games.db") as database:
        referee, posted = Referee(database, lambda: 0), asyncio.Queue()
        for channel in (1, 2):
            await start(referee, channel)
        await database.rows("DELETE FROM timers WHERE user")
        await database.rows("DELETE FROM outbox")
        referee.clock, referee.on_post = lambda: 24 * 3600, posted.put_nowait
        keeper = timekeeper.Timekeeper(referee, lambda: [True])
        try:
            await keeper.tick()
            assert await asyncio.wait_for(posted.get(), 30) == 2
        finally:
            released.set()
        assert await posted.get() == 1
        keeper.stop()


async def test_sixteen_slow_deadlines_on_one_server_hold_up_no_other_servers(tmp_path):
    released, running, posted = asyncio.Event(), [], asyncio.Queue()
    async with open_database(tmp_path / "games.db") as database:
        referee = Referee(database, lambda: 0)
        for channel in range(1, 18):
            await start(referee, channel)
        await database.rows("UPDATE games SET guild = iif(channel = 17, 2, 1)")
        await database.rows("DELETE FROM timers WHERE user")
        await database.rows("UPDATE timers SET due = due - 17 + game")
        await database.rows("DELETE FROM outbox")
        act = referee.act

        async def slow_act(request, action):
            if request.channel != 17:
                running.append(request.channel)
                await released.wait()
            return await act(request, action)

        referee.act, referee.clock, referee.on_post = slow_act, lambda: 24 * 3600, posted.put_nowait
        keeper = timekeeper.Timekeeper(referee, lambda: [True])
        await keeper.tick()
        assert await asyncio.wait_for(posted.get(), 60) == 17
        assert running == [1, 2]
        released.set()
        assert {await asyncio.wait_for(posted.get(), 60) for _ in range(16)} == set(range(1, 17))
        keeper.stop()


@pytest.mark.parametrize(
    ("breaks", "mends", "says"),
    [
        ("PRAGMA max_page_count = 1", "PRAGMA max_page_count = 100000", "disk is full"),
        ("PRAGMA query_only = ON", "PRAGMA query_only = OFF", "database is read-only"),
    ],
)
async def test_a_bad_disk_is_named_and_nothing_is_half_done(server, logged, breaks, mends, says):
    await server.begin("carrier-strike")
    await server.blue.slash("ready")
    before, rows = await server.export(), server.env.bot.referee.database.rows
    # A wait's rows can fit in pages that the file already has, so one of its last writes is made to need a new one.
    await rows("CREATE TABLE padding (zeros)")
    await rows("CREATE TRIGGER pad AFTER INSERT ON outbox BEGIN INSERT INTO padding VALUES (zeroblob(5000)); END")
    await rows("VACUUM")
    await rows(breaks)
    assert f"{says}, so nothing was changed" in await server.red.say("ready")
    assert says in logged[-1]
    assert await server.export() == before
    await rows(mends)
    assert "Your draft is in" in await server.red.say("ready")


async def test_panels_open_on_a_read_only_disk_and_the_time_lost_is_given_back(server, logged):
    await server.begin(BROADSIDES)
    await server.ready_all()
    referee = server.env.bot.referee
    due = (await referee.match(server.channel.id)).deadline
    await referee.database.rows("PRAGMA query_only = ON")
    assert "4A" in await server.blue.say("turn")
    await server.wait(hours=30)
    await referee.database.rows("PRAGMA query_only = OFF")
    await server.wait(hours=0.2)
    assert 30 <= ((await referee.match(server.channel.id)).deadline - due) / 3600 <= 30.4


def test_the_log_hides_the_token_and_asyncios_quotations():
    record = logging.makeLogRecord({"name": "asyncio", "msg": "Lost %s\nKeyError('B1 P1')", "args": ("the-token",)})
    assert RedactingFormatter("the-token").format(record).endswith("asyncio: Lost [token]")
