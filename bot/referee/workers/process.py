"""One worker process, under limits of time and memory that its work cannot catch or ignore."""

import gc
import importlib
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress

import psutil
from pebble import ProcessExpired, ProcessPool
lazy from loky.backend.context import get_context

from bot.core.errors import Refusal
from bot.referee.workers import transfer

MOST_MEMORY = 1_000_000_000  # bytes, for each process
MOST_IDLE_MEMORY = 150_000_000  # a worker that is left bigger than this by a job is replaced
OVER_MEMORY = 75  # the exit code of a worker that has passed its limit
WATCH_SECONDS = 0.1
START_SECONDS = 120  # for a worker to take up its work, so that one that hangs as it starts is replaced too
NICENESS = 3  # so that the bot's own process is run first; any more would starve workers on a busy machine
PRELOADED = ("bot.referee.service", "bot.drawing")


class Unfinished(Refusal):
    """The work gave no result, since its process was stopped or died. `cause` completes the sentence "It ..."."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"That was stopped, because it {cause}. Nothing has changed.")
        self.cause = cause


class OutOfTime(Unfinished):
    """The work passed its limit of time."""


class OutOfMemory(Unfinished):
    """The work passed its worker's limit of memory."""


class Died(Unfinished):
    """The worker crashed, or something killed it."""


class Worker:
    """A pool of one process. Those in a larger pool share a lock, which one that dies can keep for ever."""

    def __init__(self, most_memory: int) -> None:
        self._most_memory = most_memory
        # Like `spawn`, loky starts a fresh Python. Unlike it, it does not run the program's main script again.
        self._pool = ProcessPool(1, initializer=_set_up, initargs=[most_memory, os.getpid()], context=get_context())
        self._is_sound = self._is_ended = False
        self._lock = threading.Lock()  # so that its process cannot start just as it is ended

    def start(self) -> None:
        """Wait until the process is ready. If it cannot start, its first job is what says so."""
        with suppress(Unfinished):
            self.run(transfer.dumps((int, ())), START_SECONDS, lambda _: None)

    @property
    def is_sound(self) -> bool:
        """Whether it is fit for another job."""
        return self._is_sound and self._pool.active

    @property
    def has_died_idle(self) -> bool:
        """Whether its process has ended since its last job, which went well."""
        return self._is_sound and not self._pool.active

    def run(self, call: bytes, seconds: float, watch: Callable[[Future[tuple[bytes, int]]], None]) -> bytes:
        """Make a pickled call, and return its pickled outcome. `watch` may wait on the job, and raise to drop it."""
        self._is_sound = False
        try:
            with self._lock:
                job = self._pool.schedule(_call, [call], timeout=seconds)
            watch(job)
            wait([job], seconds + START_SECONDS)
            outcome, memory = job.result(0)
        except TimeoutError:
            raise OutOfTime(f"took too long, over {seconds:g} seconds") from None
        except (MemoryError, ProcessExpired, BrokenExecutor, RuntimeError, OSError) as error:
            if isinstance(error, MemoryError) or getattr(error, "exitcode", None) == OVER_MEMORY:
                raise OutOfMemory(f"took too much memory, over {self._most_memory // 10**6} MB") from None
            raise Died("crashed the process that was working on it") from error
        self._is_sound = memory <= MOST_IDLE_MEMORY
        return outcome

    def end(self) -> None:
        """It is `join` that kills the process, and it can wait for ever on a result that was half sent."""
        with self._lock:
            if not self._is_ended:
                self._is_ended = True
                self._pool.stop()  # type: ignore[no-untyped-call]
                threading.Thread(target=self._pool.join, daemon=True).start()


def _call(call: bytes) -> tuple[bytes, int]:
    return transfer.make_call(call), psutil.Process().memory_info().rss


def _set_up(most_memory: int, bot: int) -> None:
    """Run in each new worker."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a handler in Python would wait for a long call into C to return
    logging.disable()  # only the bot's own log knows how to leave out secrets
    threading.Thread(target=_watch, args=[most_memory, bot], daemon=True).start()
    if sys.platform == "linux":
        # This also stops one huge allocation between two looks. Address space runs well ahead of the memory in use.
        psutil.Process().rlimit(psutil.RLIMIT_AS, (2 * most_memory, 2 * most_memory))
    for module in PRELOADED:
        importlib.import_module(module)
    gc.freeze()
    if sys.platform != "win32":
        os.nice(NICENESS)


def _watch(most_memory: int, bot_id: int) -> None:
    """End this worker if it grows too big, or if the bot is killed."""
    with suppress(psutil.NoSuchProcess):
        bot, worker = psutil.Process(bot_id), psutil.Process()
        while bot.is_running() and bot.status() != psutil.STATUS_ZOMBIE:
            if worker.memory_info().rss > most_memory:
                os._exit(OVER_MEMORY)
            time.sleep(WATCH_SECONDS)
    os._exit(0)
