"""Runs work in other processes, under limits of time and memory that the work cannot catch or ignore."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager
from typing import Any

import psutil
from pebble import ProcessExpired, ProcessPool

from bot.core.errors import Refusal

PROCESSES = 2
MOST_MEMORY = 1_000_000_000  # bytes, for each process
OVER_MEMORY = 75  # the exit code of a worker that has passed its limit
WATCH_SECONDS = 0.1
START_SECONDS = 120  # for a worker to take up its work, so that one that hangs as it starts is replaced too
STOPPING = "Airboss is restarting, so that was not done. Try again in a minute."


class Unfinished(Exception):
    """The work gave no result, since its process was stopped or died."""


class OutOfTime(Unfinished):
    """The work passed its limit of time."""


class OutOfMemory(Unfinished):
    """The work passed its worker's limit of memory."""


class Workers:
    """Worker processes. Each starts when it is first needed, is used again, and ends when this process does."""

    def __init__(self, processes: int = PROCESSES, most_memory: int = MOST_MEMORY) -> None:
        self.most_memory = most_memory
        self._places = threading.Semaphore(processes)
        self._lock = threading.Lock()
        self._idle: list[ProcessPool] = []
        self._running: set[Future[Any]] = set()
        self._stopped = False

    def run[*Arguments, Result](
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments, seconds: float
    ) -> Result:
        """Call a function in a worker, and return or raise what it does. It blocks, so call it from a thread.

        The function, its arguments and its result must be picklable. `seconds` runs from when a worker takes it up.
        """
        try:
            with self._places, self._worker() as pool:
                return self._wait_for(pool.schedule(function, arguments, timeout=seconds), seconds + START_SECONDS)
        except TimeoutError:
            raise OutOfTime from None
        except MemoryError:
            raise OutOfMemory from None
        except ProcessExpired as error:
            raise (OutOfMemory if error.exitcode == OVER_MEMORY else Unfinished) from error
        except BrokenExecutor as error:
            raise Unfinished from error
        except CancelledError:
            raise Refusal(STOPPING) from None

    def stop(self) -> None:
        """End every worker, and refuse the work in hand and any more, so that no thread is left waiting."""
        with self._lock:
            self._stopped = True
            for future in self._running:
                future.cancel()
            while self._idle:
                _end(self._idle.pop())

    def _wait_for[Result](self, future: Future[Result], seconds: float) -> Result:
        with self._lock:
            self._running.add(future)
            if self._stopped:
                future.cancel()
        try:
            return future.result(seconds)
        finally:
            with self._lock:
                self._running.remove(future)

    @contextmanager
    def _worker(self) -> Iterator[ProcessPool]:
        """A pool of one process. Those in a larger pool share a lock, which one that dies can keep for ever."""
        pool, is_sound = self._take(), True
        try:
            yield pool
        except TimeoutError, MemoryError, ProcessExpired, BrokenExecutor:
            is_sound = False
            raise
        finally:
            with self._lock:
                if is_sound and not self._stopped:
                    self._idle.append(pool)
                else:
                    _end(pool)

    def _take(self) -> ProcessPool:
        with self._lock:
            if self._stopped:
                raise Refusal(STOPPING)
            while self._idle:
                if (pool := self._idle.pop()).active:
                    return pool
                _end(pool)  # its process was killed while it was idle
        spawn = multiprocessing.get_context("spawn")
        return ProcessPool(max_workers=1, initializer=_set_up, initargs=[self.most_memory], context=spawn)


def _end(pool: ProcessPool) -> None:
    """It is `join` that kills the process, and it can wait for ever on a result that was half sent."""
    pool.stop()  # type: ignore[no-untyped-call]
    threading.Thread(target=pool.join, daemon=True).start()


def _set_up(most_memory: int) -> None:
    """Run in each new worker."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a handler in Python would wait for a long call into C to return
    logging.disable()  # only the bot's own log knows how to leave out secrets
    threading.Thread(target=_watch, args=[most_memory], daemon=True).start()
    if sys.platform == "linux":
        # This also stops one huge allocation between two looks. Address space runs well ahead of the memory in use.
        psutil.Process().rlimit(psutil.RLIMIT_AS, (2 * most_memory, 2 * most_memory))


def _watch(most_memory: int) -> None:
    """End this worker if it grows too big, or if the bot is killed."""
    bot, worker = multiprocessing.parent_process(), psutil.Process()
    while bot and bot.is_alive():
        if worker.memory_info().rss > most_memory:
            os._exit(OVER_MEMORY)
        bot.join(WATCH_SECONDS)
    os._exit(0)


WORKERS = Workers()
