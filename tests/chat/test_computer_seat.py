"""The computer as a seat that answers later."""

import asyncio
import threading
from functools import partial

import pytest

from bot.core.dice import seeded_secret
from bot.games import GAMES
from bot.referee import scenarios
from bot.referee.committing import Request
from bot.referee.computer import answers, seat
from bot.referee.gm_tools import gm
from bot.referee.offline import OfflineGame
from bot.referee.play import player_actions


@pytest.fixture
def pilot(monkeypatch):
    """Put a function in front of Full Thrust's computer. It is given each question first."""

    def patch(first):
        pilots = GAMES["fullthrust"].pilots
        real = pilots["computer"]
        monkeypatch.setattr(GAMES["fullthrust"], "pilots", {**pilots, "computer": lambda q: (first(q), real(q))[1]})

    return patch


async def seat_computer(server, scenario="first-contact", pace="standard", *, alone=False):
    server.env.bot.referee.draw_secret = partial(seeded_secret, 7)
    await server.open(scenario, pace)
    if not alone:
        await server.blue.slash("game join")
    await server.gm.slash("game computer")


async def here(server):
    return await server.env.bot.referee.match(server.channel.id)


async def played_out(server, scenario, pace, turns):
    server.channel = server.guild.create_text_channel("battle")
    await seat_computer(server, scenario, pace)
    await server.gm.slash("game start")
    while (match := await here(server)).awaited and match.status.turn <= turns:
        await server.blue.slash("ready")
    record = await server.export()
    return record, [(post.content.split(" Due <t:")[0], server.pinged(post)) for post in server.posts()]


@pytest.mark.parametrize(
    ("scenario", "pace"),
    [("carrier-strike", "standard"), ("iron-rain", "live"), ("patrol", "express"), ("border-war", "standard")],
)
async def test_answering_early_changes_no_outcome_post_or_ping(server, monkeypatch, scenario, pace):
    handed_in, think = [], answers.think
    monkeypatch.setattr(answers, "think", lambda *given: handed_in.append(think(*given)) or handed_in[-1])
    early = await played_out(server, scenario, pace, turns=3)
    assert any(lines for by_side in handed_in for lines in by_side.values())
    monkeypatch.setattr(answers, "is_due", lambda _: False)
    assert await played_out(server, scenario, pace, turns=3) == early


async def test_it_thinks_once_for_a_wait_and_its_lines_outlast_a_restart(server, pilot):
    asked = []
    pilot(lambda question: asked.append(question.stage))
    await seat_computer(server)
    await server.gm.slash("game start")
    assert asked.count("orders") == 1
    await server.restart()
    assert [line.split()[0] for line in (await here(server)).wait.computer_lines["Red"]] == ["R1", "R2"]
    await server.gm.confirm("gm force")
    assert asked.count("orders") == (await here(server)).status.turn


async def test_lines_for_an_earlier_wait_are_not_taken(server):
    await seat_computer(server)
    await server.gm.slash("game start")
    before = await here(server)
    late = partial(seat._hand_in, wait=before.info.wait_number - 1, lines={"Red": ["R1 -1"]})
    match, _ = await server.env.bot.referee.act(Request(server.channel.id, "computer"), late)
    assert match.wait.computer_lines == before.wait.computer_lines


async def test_a_person_who_takes_its_seat_does_not_inherit_its_lines(server):
    await seat_computer(server)
    await server.gm.slash("game start")
    await server.gm.slash("gm replace", side="Red", substitute=server.red.actor)
    match = await here(server)
    assert [each.user for each in match.team("Red")] == [server.red.id]
    assert (match.wait.computer_sides, match.wait.computer_lines) == ([], {})


async def test_doctrine_stands_in_for_a_computer_that_fails(server, pilot):
    pilot(lambda _: 1 / 0)
    await seat_computer(server)
    await server.gm.actor.slash(server.channel, "game start")
    assert (await here(server)).wait.computer_lines["Red"]
    while (await here(server)).status.turn == 1:
        await server.blue.actor.slash(server.channel, "ready")
    assert any("doctrine has given its orders" in post.content for post in server.posts())
    assert all("doctrine" in error for error in server.errors.seen)


def _suggest_slowing(context):
    stored = context.match.drafts.suggested["Blue"]["orders"]
    stored.lines = ["B1 -1", "B2 -1"]


async def test_a_persons_suggestions_run_as_shown_when_the_computer_fails(server, pilot):
    await seat_computer(server, pace="express")
    await server.gm.slash("game start")
    before, _ = await server.env.bot.referee.act(Request(server.channel.id, "test"), _suggest_slowing)
    assert "B2 -1" in await server.blue.say("turn")
    pilot(lambda _: 1 / 0)
    await server.blue.actor.slash(server.channel, "ready")
    assert any("doctrine has given its orders" in post.content for post in server.posts())
    assert all("doctrine" in error for error in server.errors.seen)
    ships, earlier = (await here(server)).state.table.ships, before.state.table.ships
    assert [ships[tag].velocity - earlier[tag].velocity for tag in ("B1", "B2")] == [-1, -1]


@pytest.mark.usefixtures("real_threads")
@pytest.mark.parametrize("ends", [False, True])
async def test_the_game_can_be_used_while_it_thinks(server, pilot, ends):
    await seat_computer(server, pace="express")
    await server.gm.slash("game start")
    thinking, release = threading.Event(), threading.Event()
    pilot(lambda _: (thinking.set(), release.wait()))
    act, request = server.env.bot.referee.act, Request(server.channel.id, "test")
    ready = asyncio.create_task(act(request, partial(player_actions.ready, user=server.blue.id)))
    try:
        assert await asyncio.to_thread(thinking.wait, 60)
        if ends:
            await act(request, partial(gm.end, user=server.gm.id, manages_channel=False))
        else:
            await act(request, partial(player_actions.set_pace, user=server.blue.id, pace="standard"))
    finally:
        release.set()
    await asyncio.wait([ready])
    match = await here(server)
    if ends:
        assert "This game is over" in str(ready.exception())
        assert (match.info.phase, match.status.turn) == ("over", 1)
    else:
        assert (match.info.wait_number, match.seats_of(server.blue.id)[0].pace) == (2, "standard")


async def test_a_game_between_computers_has_a_post_a_turn_and_ends_as_it_does_offline(server):
    await seat_computer(server, alone=True)
    await server.gm.slash("game start")
    record, offline = await server.export(), OfflineGame(scenarios.read_bundled("first-contact"), 7, {}, {})
    turns = list(offline.play())
    assert (record["over"], record["units"]) == (True, offline.export()["units"])
    assert sum("Waiting for the computer" in post.content for post in server.posts()) == len(turns) - 1
    assert not any(map(server.pinged, server.posts()))


async def one_turn_in(server, hours=24):
    """The computer plays no faster than its posts go out, so a channel that takes none holds it."""
    await seat_computer(server, alone=True)
    await server.gm.slash("gm deadline", hours=hours)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await server.gm.slash("game start")
    assert (await here(server)).status.turn == 2


@pytest.mark.parametrize("hours", [24, 0])
async def test_a_game_between_computers_can_be_paused_stepped_and_resumed(server, hours):
    await one_turn_in(server, hours)
    await server.gm.slash("gm pause")
    server.env.backend.faults.clear()
    await server.restart()
    await server.wait(hours=1)
    assert "Turn 2 of" in server.board().content
    assert "Waiting for the computer. It is paused" in server.board().content
    await server.gm.confirm("gm force")
    assert "Turn 3 of" in server.board().content
    await server.gm.slash("gm resume")
    assert "The game is over" in server.board().content


async def test_an_edit_plays_no_turn_while_the_computer_is_paused(server):
    await one_turn_in(server)
    assert await server.gm.say("gm pause") == "The computer is paused. `/gm resume` lets it go on."
    server.env.backend.faults.clear()
    await server.restart()
    await server.gm.slash("gm edit", text="B1 at 30,42", reason="Misplaced")
    assert "Turn 2 of" in server.board().content
    assert "Waiting for the computer. It is paused" in server.board().content
    assert await server.gm.say("gm resume") == "The computer is playing again. `/gm pause` stops it."
    assert "The game is over" in server.board().content


async def test_a_game_between_computers_goes_on_after_a_restart(server):
    await one_turn_in(server)
    server.env.backend.faults.clear()
    await server.restart()
    assert "The game is over" in server.board().content


async def test_a_game_between_computers_can_be_ended_and_then_rewound_to_stand_still(server):
    await one_turn_in(server)
    await server.gm.confirm("gm end")
    server.env.backend.faults.clear()
    await server.restart()
    assert (await server.export())["turn"] == 2
    await server.gm.slash("gm rewind")
    assert "Turn 2 of" in server.board().content


async def test_a_game_between_computers_can_be_ended_though_a_turn_passes_before_the_gm_confirms(server):
    await one_turn_in(server)
    question = await server.gm.slash("gm end")
    await server.gm.confirm("gm force")
    await server.gm.click(question, "End the game")
    match = await here(server)
    assert (match.info.phase, match.status.turn) == ("over", 3)


async def test_a_person_can_take_a_seat_between_two_of_its_turns(server):
    await one_turn_in(server)
    await server.gm.slash("gm replace", side="Blue", substitute=server.blue.actor)
    server.env.backend.faults.clear()
    await server.restart()
    assert server.awaited() == [server.blue]
    assert "Turn 2 of" in server.board().content
    assert "Due <t:" in server.board().content
