"""`/game report`, and the same report in the channel when a game ends."""

import asyncio
import re

import pytest

from bot.core.errors import Refusal
from bot.referee.records.report import cache
from tests.chat.records import files, frames_in, mapped_turns
from tests.chat.scenarios import BROADSIDES, CARRIERS, scenario

MISMATCH = scenario(Blue=[("monitor", 0, 0, "Hammer")], Red=[("buoy", 0, 4, "Cork")])
HEAD_ON = """
game = "starfighter"
name = "Head on"
turns = 2
[[sides]]
name = "Blue"
craft = [{ tag = "B1", name = "Comet", at = [7, 2], facing = "N" }]
[[sides]]
name = "Red"
craft = [{ tag = "R1", name = "Fang", at = [7, 22], facing = "S" }]
"""


@pytest.fixture
def drawn(monkeypatch):
    """The story of each report that is drawn."""
    reports, real = [], cache.make_report
    monkeypatch.setattr(cache, "make_report", lambda data: reports.append(data) or real(data))
    return reports


@pytest.mark.usefixtures("real_pictures")
async def test_the_report_is_posted_when_a_battle_ends_and_drawn_only_once(server, drawn):
    await server.begin(MISMATCH, pace="express")
    await server.blue.slash("orders", text="all hold")
    await server.ready_all()
    post = server.posts()[-1]
    assert "**Blue** won on turn 1." in post.content
    assert "**B1 Hammer**: destroyed R1; dealt 1 damage" in post.content
    assert "**R1 Cork**, destroyed by B1 on turn 1" in post.content
    gif, page = await files(post)
    assert frames_in(gif) > 1
    [dice] = (await server.export())["dice"]
    assert dice["hash"] in page
    assert dice["secret"] in page
    assert "B1 beam1 → R1" in page

    again = await server.spectator.slash("game report")
    assert (again.content, (await files(again))[1], len(drawn)) == (post.content, page, 1)


@pytest.mark.usefixtures("real_pictures")
async def test_a_game_between_computers_has_a_map_for_every_turn(server):
    await server.open(HEAD_ON)
    await server.gm.slash("game computer")
    await server.gm.slash("game start")
    assert re.search(r"### Blue: \d kills?\n", server.posts()[-1].content)
    gif, page = await files(await server.spectator.slash("game report"))
    assert mapped_turns(page) == [0, 1, 2]
    assert frames_in(gif) > 3
    assert "Frame" not in {event["kind"] for event in (await server.export())["events"]}
    assert "\n\n" not in await server.spectator.say("log", turn=1)


async def test_in_mid_game_nothing_sealed_is_told_even_to_its_owner(server):
    await server.begin(CARRIERS)
    await server.blue.slash("orders", text="B1 launch")
    await server.red.slash("orders", text="R1 launch")
    await server.ready_all()
    _, before = await files(await server.spectator.slash("game report"))
    assert "❌" not in await server.blue.say("orders", text="BF1 to 7,7")
    await server.blue.slash("ready")
    await server.restart()
    reply = await server.blue.slash("game report")
    assert "The game so far. Turn 1 of 4, step 2C" in reply.content
    assert (await files(reply))[1] == before
    [secret] = (await server.env.bot.referee.match(server.channel.id)).secrets.values()
    assert secret not in before + reply.content
    assert "Still sealed" in before


async def test_a_rewind_takes_its_maps_out_of_the_replay(server, drawn):
    await server.begin(BROADSIDES, pace="express")
    await server.ready_all()
    await server.spectator.slash("game report")
    await server.gm.slash("gm rewind")
    await server.spectator.slash("game report")
    assert [[still.caption for still in data.maps] for data in drawn] == [
        ["Start", "Turn 1, step 4A", "End of turn 1", "Turn 2, so far"],
        ["Start", "Turn 1, so far"],
    ]


async def test_the_closing_report_survives_a_restart(server):
    await server.begin(BROADSIDES)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await server.red.confirm("game concede")
    server.env.backend.faults.clear()
    await server.restart()
    assert [post.content.startswith("## Report") for post in server.posts()] == [False, False, True]
    assert mapped_turns((await files(server.posts()[-1]))[1]) == [0, 1]


async def test_a_report_that_cannot_be_drawn_still_gives_the_result(server, monkeypatch):
    await server.begin(BROADSIDES)
    monkeypatch.setattr(cache, "make_report", lambda data: 1 / 0)
    await server.red.actor.click(await server.red.slash("game concede"), label="Concede")
    assert server.posts()[-1].content.startswith("**Blue** won on turn 1.")
    assert "The game is over" in server.board().content


async def test_a_game_that_never_began_has_no_report(server):
    assert "no game in this channel" in await server.blue.say("game report")
    await server.open(BROADSIDES)
    assert "has not started" in await server.blue.say("game report")
    await server.gm.confirm("gm end")
    assert not any(post.content.startswith("## Report") for post in server.posts())


@pytest.mark.usefixtures("real_threads")
async def test_many_requests_share_one_drawing_and_a_game_has_one_place_in_the_queue(server, drawn):
    await server.begin(BROADSIDES)
    referee = server.env.bot.referee
    earlier = await referee.match(server.channel.id)
    await server.blue.slash("roll")
    await server.ready_all()
    later = await referee.match(server.channel.id)
    *shared, refused = await asyncio.gather(
        *(referee.reports.report(match) for match in [later] * 20 + [earlier]), return_exceptions=True
    )
    assert (len(drawn), len(set(shared))) == (1, 1)
    assert b"someone rolls 1d6" in shared[0].page
    assert isinstance(refused, Refusal)


@pytest.mark.usefixtures("real_threads")
async def test_a_report_that_waited_tells_of_its_own_game_and_not_the_channels_next(server):
    await server.begin(MISMATCH, pace="express")
    await server.blue.slash("orders", text="all hold")
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await server.ready_all()
    await server.open(HEAD_ON)
    server.env.backend.faults.clear()
    await server.restart()
    assert "**B1 Hammer**: destroyed R1" in server.posts()[-1].content
