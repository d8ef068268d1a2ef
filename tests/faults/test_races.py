"""Both Readies in one instant, against a deadline and against a rewind, in every order of arrival."""

import asyncio
from functools import partial
from itertools import permutations

import pytest

from bot.core.errors import Stale
from bot.referee.clock import deadlines
from bot.referee.committing import Request
from bot.referee.gm_tools.rewind import go_back
from bot.referee.play import player_actions
from bot.referee.service import Referee
from bot.storage.database import open_database
from tests.referee.started import BLUE, GM, RED, start


async def rewind(referee, match):
    await go_back(referee, Request(match.channel, "rewind", GM))


def ready(user):
    return lambda referee, match: referee.act(
        Request(match.channel, "ready"), partial(player_actions.ready, user=user, wait=match.info.wait_number)
    )


async def deadline(referee, match):
    await referee.act(Request(match.channel, "deadline"), deadlines.expire)


async def race(referee, match, runners):
    """Whether each counted, and the game as a restarted bot would find it."""
    results = await asyncio.gather(*(run(referee, match) for run in runners.values()), return_exceptions=True)
    assert [each for each in results if isinstance(each, Exception) and not isinstance(each, Stale)] == []
    restarted = Referee(referee.database, referee.clock)
    stored, kept = await restarted.match(match.channel), await referee.match(match.channel)
    assert (stored.info, stored.deadline) == (kept.info, kept.deadline)
    counted = {name: not isinstance(result, Stale) for name, result in zip(runners, results, strict=True)}
    return counted, stored, await restarted.export(stored)


def initiatives(record):
    return [event["kind"] for event in record["events"]].count("InitiativeRolled")


@pytest.fixture
async def referee(tmp_path):
    async with open_database(tmp_path / "games.db") as database:
        yield Referee(database, lambda: 0)


async def test_against_a_deadline_the_wait_closes_once(referee):
    runners = {"Blue": ready(BLUE), "Red": ready(RED), "deadline": deadline}
    for channel, order in enumerate(permutations(runners), 1):
        referee.clock = lambda: 0
        match = await start(referee, channel)
        referee.clock = lambda match=match: match.deadline
        counted, after, record = await race(referee, match, {name: runners[name] for name in order})
        in_time = order[: order.index("deadline")]
        assert counted == {"Blue": "Blue" in in_time, "Red": "Red" in in_time, "deadline": len(in_time) < 2}
        assert (after.info.wait_number, initiatives(record)) == (match.info.wait_number + 1, 1)
        assert [seat.misses for seat in after.info.seats] == [side not in in_time for side in ("Blue", "Red")]


async def test_against_a_rewind_no_ready_lands_on_the_wrong_step(referee):
    runners = {"Blue": ready(BLUE), "Red": ready(RED), "rewind": rewind}
    for channel, order in enumerate(permutations(runners), 1):
        first = await start(referee, channel)
        *_, (second, _) = [await ready(user)(referee, first) for user in (BLUE, RED)]
        counted, after, record = await race(referee, second, {name: runners[name] for name in order})
        in_time = order[: order.index("rewind")]
        assert counted == {"Blue": "Blue" in in_time, "Red": "Red" in in_time, "rewind": True}
        # The rewind undoes the last wait to close: the second if both were in time, and otherwise the first.
        back_at = second if len(in_time) == 2 else first
        assert (after.status, initiatives(record)) == (back_at.status, int(back_at is second))
        assert [seat.side for seat in after.awaited] == ["Blue", "Red"]
