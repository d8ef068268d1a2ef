"""Games played through worker processes, and what players are told when a job is stopped."""

from functools import partial

import pytest

from bot.core.dice import seeded_secret
from bot.referee.workers import match_work, pool
from bot.referee.workers.pool import WORKERS
from bot.referee.workers.process import OutOfTime
from tests.inline_workers import do_jobs_here


async def whole_game(server, scenario):
    server.channel = server.guild.create_text_channel("battle")
    await server.open(scenario, "express")
    await server.gm.slash("game settings", option="turns", value="2")
    await server.blue.slash("game join")
    await server.gm.slash("game computer")
    await server.gm.slash("game start")
    assert (await server.blue.slash("turn")).attachments
    line = next(iter(await server.blue.complete("plan", "text", "")))
    assert "✏️" in await server.blue.say("plan", text=line)
    await server.play_until("The game is over")
    assert server.posts()[-1].content.startswith("## Report")
    return await server.export()


@pytest.mark.usefixtures("real_workers")
@pytest.mark.parametrize("scenario", ["carrier-strike", "patrol", "narrow-front"])
async def test_a_large_games_work_is_all_done_in_workers_and_comes_out_the_same(server, monkeypatch, scenario):
    server.env.settle_timeout = 300
    server.env.bot.referee.draw_secret = partial(seeded_secret, 7)
    with monkeypatch.context() as patch:
        patch.setattr(match_work, "MOST_UNITS", 0)
        patch.setattr(match_work, "in_thread", None)
        in_workers = await whole_game(server, scenario)
    do_jobs_here(monkeypatch, in_threads=False)
    assert await whole_game(server, scenario) == in_workers


@pytest.fixture
def overrun(monkeypatch):
    """From when this is called, every job runs out of time."""
    error = OutOfTime(f"took too long, over {pool.MOST_SECONDS} seconds")
    return partial(monkeypatch.setattr, WORKERS, "submit", lambda job: job.future.set_exception(error))


async def test_a_ready_that_is_stopped_changes_nothing_and_the_channel_is_told(server, overrun):
    await server.begin()
    await server.red.slash("ready")
    overrun()
    assert "took too long, over 180 seconds. Nothing has changed" in await server.blue.say("ready")
    assert "command was stopped, because it took too long" in server.posts()[-1].content
    assert server.awaited() == [server.blue]


async def test_a_deadline_that_is_stopped_is_told_of_once(server, overrun):
    await server.begin()
    overrun()
    await server.env.advance_time(25 * 3600)
    assert sum("at the deadline: it took too long" in post.content for post in server.posts()) == 1
    assert server.awaited() == [server.blue, server.red]


async def test_a_game_that_is_too_much_for_a_thread_is_moved_to_workers(server, monkeypatch):
    await server.begin()
    monkeypatch.setattr(match_work, "THREAD_SECONDS", -1)
    await server.blue.slash("orders", text="B1 +1")
    monkeypatch.setattr(match_work, "in_thread", None)
    assert "✏️ `B1 +2`" in await server.blue.say("orders", text="B1 +2")


async def test_many_lines_at_once_are_taken_in_a_worker_even_in_a_small_game(server, overrun):
    await server.begin()
    modal = await server.blue.click(await server.blue.slash("turn"), "Edit as text")
    overrun()
    assert "✏️" in await server.blue.say("orders", text="all hold")
    assert "took too long" in await server.blue.say("orders", text="all hold;" * 100)
    assert "took too long" in (await server.blue.submit(modal, "all hold\n" * 100)).content
