"""Work that is kept from one action to the next must never show."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest

from bot.core.errors import Refusal
from bot.games.campaign.orders import trial
from bot.referee import match_store, scenarios
from bot.referee.committing import Request
from bot.referee.drafting import doctrine
from bot.referee.drafting.completions import complete
from bot.referee.drafting.panel import panel
from bot.referee.play import player_actions
from bot.referee.seating import lobby, seats
from bot.referee.service import Referee
from bot.storage.database import open_database
from tests.referee.panels import listed_units, order_options, unit_options

GM, FIRST, SECOND = 1, 2, 3


@pytest.fixture
async def referee(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "0" * 32)
    async with open_database(tmp_path / "games.db") as database:
        yield Referee(database, lambda: 0)


async def act(referee, action, channel=1, **options):
    return (await referee.act(Request(channel, "test"), partial(action, **options)))[0]


async def start(referee, scenario, channel=1):
    match, _ = scenarios.open_match(scenarios.read_bundled(scenario), 1, channel, GM)
    await referee.open(Request(channel, "new"), match)
    for user, side in zip((FIRST, SECOND), match.status.sides, strict=True):
        await act(referee, seats.join, channel, user=user, side=side)
    return await act(referee, lobby.start, channel, gm=GM)


def shown(match, user, focus):
    completions = complete(match, user, "orders", f"{focus[1]} ")
    return panel(match, user).text, unit_options(match, user), order_options(match, user, focus), completions


@pytest.mark.parametrize("scenario", ["carrier-strike", "patrol", "narrow-front"])
async def test_a_player_sees_the_same_as_from_a_match_that_keeps_nothing(referee, scenario, monkeypatch):
    monkeypatch.setattr(trial, "MOST_TRIALS", 8)
    match, chance, compared = await start(referee, scenario), random.Random(1), 0
    for step in range(1, 25):
        user = chance.choice(match.awaited).user
        focus = chance.choice(listed_units(match, user))
        if step % 4 == 0:
            match = await act(referee, player_actions.ready, user=user)
            continue
        lines = [option.value for option in order_options(match, user, focus)]
        topic = chance.choice(match.game.topics)
        with suppress(Refusal):
            if step % 4 == 2:
                answer = chance.choice(list(topic.answers))
                match = await act(
                    referee, doctrine.set_doctrine, user=user, topic_name=topic.name, answer=answer, unit=None
                )
            elif lines:
                match = await act(referee, player_actions.send, user=user, text=chance.choice(lines), command=None)
            compared += 1
        copy = replace(match, state=match.game.state_type.model_validate_json(match.state.model_dump_json()))
        for viewer in (FIRST, SECOND):
            assert shown(match, viewer, focus) == shown(copy, viewer, focus)
    assert compared > 12


async def test_one_sides_order_leaves_the_others_draft_worked_out(referee, monkeypatch):
    match = await start(referee, "carrier-strike")
    checked, add_order = [], match.game.orders.add_order
    monkeypatch.setattr(
        match.game.orders, "add_order", lambda view, *rest: checked.append(view.side) or add_order(view, *rest)
    )
    panel(match, SECOND)
    assert set(checked) == {"Red"}
    checked.clear()
    match = await act(referee, player_actions.send, user=FIRST, text="B2 P1+1", command="orders")
    for user in (FIRST, SECOND):
        panel(match, user)
    assert set(checked) == {"Blue"}


async def test_only_the_games_last_used_keep_their_work(referee, monkeypatch):
    monkeypatch.setattr(match_store, "MATCHES_WITH_VIEW_CACHES", 2)
    matches = []
    for channel in (1, 2, 3):
        matches.append(await start(referee, "patrol", channel))
        panel(matches[-1], FIRST)
        await referee.match(1)
    assert [bool(match.view_caches) for match in matches] == [True, False, True]
