"""Races and failures, which simcord cannot stage."""

import asyncio
from functools import partial

import pytest

from bot.core.errors import Stale
from bot.referee import scenarios
from bot.referee.clock import deadlines
from bot.referee.committing import Request
from bot.referee.play import player_actions
from bot.referee.records import game_lists
from bot.referee.service import Referee
from bot.storage.database import open_database
from tests.referee import started
from tests.referee.started import BLUE, RED

start = partial(started.start, scenario=scenarios.read_bundled("carrier-strike"))


@pytest.fixture
async def referee(tmp_path):
    async with open_database(tmp_path / "games.db") as database:
        yield Referee(database, lambda: 0)


@pytest.mark.usefixtures("real_threads")
async def test_both_sides_ready_in_the_same_instant_in_many_games(referee):
    matches = await asyncio.gather(*(start(referee, channel) for channel in range(1, 11)))
    await asyncio.gather(
        *(
            referee.act(
                Request(match.channel, "ready"), partial(player_actions.ready, user=user, wait=match.info.wait_number)
            )
            for match in matches
            for user in (BLUE, RED)
        )
    )
    reloaded = Referee(referee.database, referee.clock)
    for match in matches:
        record = await reloaded.export(match)
        assert [event["kind"] for event in record["events"]].count("InitiativeRolled") == 1


@pytest.mark.usefixtures("real_threads")
async def test_a_deadline_that_loses_the_race_with_ready_does_nothing(referee):
    await start(referee, 1)
    referee.clock = lambda: 24 * 3600
    actions = [partial(player_actions.ready, user=BLUE), partial(player_actions.ready, user=RED), deadlines.expire]
    *_, late = await asyncio.gather(
        *(referee.act(Request(1, "race"), action) for action in actions), return_exceptions=True
    )
    assert isinstance(late, Stale)


async def test_a_repeated_interaction_does_nothing(referee):
    await start(referee, 1)
    await referee.act(Request(1, "ready", BLUE, interaction=7), partial(player_actions.ready, user=BLUE))
    before = await referee.export(await referee.match(1))
    with pytest.raises(Stale):
        await referee.act(Request(1, "ready", RED, interaction=7), partial(player_actions.ready, user=RED))
    assert await referee.export(await referee.match(1)) == before


async def test_an_action_that_fails_halfway_leaves_the_game_as_it_was(referee):
    match = await start(referee, 1)
    info, state = match.info.model_dump(), match.state.model_dump()

    def close_then_fail(context):
        player_actions.ready(context, BLUE)
        player_actions.ready(context, RED)
        raise RuntimeError

    with pytest.raises(RuntimeError):
        await referee.act(Request(1, "ready"), close_then_fail)
    match = await referee.match(1)
    assert (match.info.model_dump(), match.state.model_dump()) == (info, state)


async def test_the_games_that_await_a_player_are_found_by_index_and_only_on_their_server(referee, monkeypatch):
    await start(referee, 1)
    rows, plans = referee.database.rows, []

    async def explained(sql, *values):
        plans.extend(row[-1] for row in await rows(f"EXPLAIN QUERY PLAN {sql}", *values))
        return await rows(sql, *values)

    monkeypatch.setattr(referee.database, "rows", explained)
    assert "<#1>" in await game_lists.awaiting(referee, 1, BLUE)
    assert "No game" in await game_lists.awaiting(referee, 2, BLUE)
    assert any("awaited_by_user" in step for step in plans)
    assert not any("SCAN" in step for step in plans)
