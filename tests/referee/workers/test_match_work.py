"""Threads share one core, so heavy games are kept out of them."""

import pytest

from bot.referee import scenarios
from bot.referee.workers import match_work
from bot.referee.workers.process import OutOfTime
from tests.chat.scenarios import BROADSIDES

MATCH, _ = scenarios.open_match(BROADSIDES.encode(), 1, 1, 1)


async def test_a_game_whose_play_is_slow_in_a_worker_is_kept_out_of_threads(monkeypatch):
    monkeypatch.setattr(match_work, "HEAVY_TURN_SECONDS", -1)
    await match_work.work_on(MATCH, lambda _: match_work.require_worker())
    monkeypatch.setattr(match_work, "in_thread", None)
    assert await match_work.work_on(MATCH, lambda match: match.guild) == 1


async def test_a_game_whose_job_ran_out_of_time_counts_as_slow(monkeypatch):
    async def overrun(*_job, **_limits):
        raise OutOfTime("took too long")

    monkeypatch.setattr(match_work.WORKERS, "run", overrun)
    assert not match_work.is_slow(MATCH)
    with pytest.raises(OutOfTime):
        await match_work.in_worker(MATCH, str)
    assert match_work.is_slow(MATCH)
