"""Where work on a match is done: in a thread if it is light, and otherwise in a worker.

A thread is quicker to reach, and has the match's caches. But it shares one core with every game that the bot answers.
"""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar

from cachetools import TTLCache

from bot.referee.match import Match
from bot.referee.workers.pool import QUICK_SECONDS, WORKERS
from bot.referee.workers.process import OutOfTime

MOST_UNITS = 200  # a game with more is slow from the start
MOST_CHARACTERS = 200  # of order lines, for a thread
THREAD_SECONDS = 0.1  # of CPU; a game whose work takes longer in a thread has the rest done in workers
HEAVY_TURN_SECONDS = 0.5  # in a worker; a game whose play takes longer would not be light in a thread either
_in_thread = ContextVar("in_thread", default=False)
# Matches, by id, that have lately been too much for a thread, or been slow in a worker.
_heavy: TTLCache[int, bool] = TTLCache(1000, ttl=3600)
_slow: TTLCache[int, bool] = TTLCache(1000, ttl=3600)


class _NeedsWorker(Exception):
    """The work is to be started again, in a worker."""


def require_worker() -> None:
    """Mark what follows as too much for a thread. Work that reaches this in one is started again in a worker."""
    if _in_thread.get():
        raise _NeedsWorker


def require_worker_for(lines: str) -> None:
    """Likewise, if these order lines are many. Each may be for every unit, so they can take seconds in any game."""
    if len(lines) > MOST_CHARACTERS:
        require_worker()


async def work_on[*Arguments, Result](
    match: Match, function: Callable[[Match, *Arguments], Result], *arguments: *Arguments
) -> Result:
    """Call `function(match, *arguments)` off the event loop. It must change neither, and all must be picklable."""
    if match.id not in _heavy and not is_slow(match):
        with suppress(_NeedsWorker):
            return await in_thread(match, function, *arguments)
    return await in_worker(match, function, *arguments, heavy_after=HEAVY_TURN_SECONDS)


async def in_thread[*Arguments, Result](
    match: Match, function: Callable[[Match, *Arguments], Result], *arguments: *Arguments
) -> Result:
    seconds = 0.0

    def timed() -> Result:
        nonlocal seconds
        _in_thread.set(True)
        started = time.thread_time()
        try:
            return function(match, *arguments)
        finally:
            seconds = time.thread_time() - started

    try:
        return await asyncio.to_thread(timed)
    finally:
        if seconds > THREAD_SECONDS:
            _heavy[match.id] = True


async def in_worker[*Arguments, Result](
    match: Match,
    function: Callable[[Match, *Arguments], Result],
    *arguments: *Arguments,
    seconds: float | None = None,
    is_urgent: bool = True,
    heavy_after: float = math.inf,
) -> Result:
    """Like `work_on`, for work that is too much for a thread in any game."""
    try:
        result, taken = await WORKERS.run(
            match.guild,
            _timed,
            function,
            (match, *arguments),
            seconds=seconds,
            is_slow=is_slow(match),
            is_urgent=is_urgent,
        )
    except OutOfTime:
        _slow[match.id] = True
        raise
    if taken > heavy_after:
        _heavy[match.id] = True
    if taken > QUICK_SECONDS:
        _slow[match.id] = True
    return result


def _timed[*Arguments, Result](
    function: Callable[[*Arguments], Result], arguments: tuple[*Arguments]
) -> tuple[Result, float]:
    started = time.thread_time()
    return function(*arguments), time.thread_time() - started


def is_slow(match: Match) -> bool:
    """Whether a job for this match is likely to keep a worker for long."""
    if match.id in _slow:
        return True
    cache = match.view_cache(set(match.status.sides))
    return cache.get_or_compute("units", None, lambda: len(match.game.display.units(cache.view))) > MOST_UNITS
