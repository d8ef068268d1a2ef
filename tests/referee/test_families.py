"""A match may have children in other channels, and one action may change several of a family together."""

import asyncio
from functools import partial

import pytest

from bot.core.errors import Stale
from bot.referee import scenarios
from bot.referee.committing import Request
from bot.referee.play import player_actions
from bot.referee.service import Referee
from bot.storage import games
from bot.storage.database import open_database
from tests.chat.scenarios import BROADSIDES
from tests.referee.started import BLUE, GM, start

PARENT, THREAD, ELSEWHERE = 1, 2, 3


@pytest.fixture
async def referee():
    async with open_database(":memory:") as database:
        yield Referee(database, lambda: 0)


async def family(referee):
    def open_child(context):
        context.open_child(scenarios.open_match(BROADSIDES.encode(), 0, THREAD, GM)[0])

    parent = await start(referee, PARENT)
    await referee.act(Request(PARENT, "open"), open_child)
    return parent, await referee.match(THREAD)


def add_an_hour(context):
    for each in (context, *context.relatives):
        each.match.info.hours += 1


async def hours(referee):
    """As a referee with nothing in memory finds them."""
    fresh = Referee(referee.database, referee.clock)
    return [(await fresh.match(channel)).info.hours for channel in (PARENT, THREAD)]


async def test_a_child_is_stored_with_its_parent_and_is_told_in_its_own_channel(referee):
    parent, child = await family(referee)
    assert ((await referee.stored(child.id)).parent, child.guild) == (parent.id, parent.guild)
    assert (await referee.match(PARENT)).id == parent.id
    assert [
        tuple(row) for row in await referee.database.rows("SELECT channel FROM outbox WHERE game = ?", child.id)
    ] == [(THREAD,)]


@pytest.mark.usefixtures("real_threads")
async def test_actions_from_both_channels_at_once_lose_no_change(referee):
    parent, child = await family(referee)
    from_parent = partial(referee.act, Request(PARENT, "test"), add_an_hour, [child.id])
    from_child = partial(referee.act, Request(THREAD, "test"), add_an_hour, [parent.id])
    await asyncio.gather(*(act() for _ in range(5) for act in (from_parent, from_child)))
    assert await hours(referee) == [34, 34]


async def test_a_failure_to_save_one_of_them_saves_neither(referee, monkeypatch):
    _, child = await family(referee)
    write = games._write

    def fail_for_the_child(sql, change, interaction):
        if change.game_id == child.id:
            raise RuntimeError
        return write(sql, change, interaction)

    monkeypatch.setattr(games, "_write", fail_for_the_child)
    with pytest.raises(RuntimeError):
        await referee.act(Request(PARENT, "test"), add_an_hour, [child.id])
    assert await hours(referee) == [24, 24]
    assert (await referee.match(PARENT)).info.hours == 24


async def test_a_match_of_another_family_cannot_be_changed(referee):
    await family(referee)
    stranger = await start(referee, ELSEWHERE)
    with pytest.raises(Stale):
        await referee.act(Request(PARENT, "test"), partial(player_actions.ready, user=BLUE), [stranger.id])
