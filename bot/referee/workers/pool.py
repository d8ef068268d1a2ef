"""The bot's workers. A job only works out a result, so one that is cut short can be run again, and changes nothing."""

import asyncio
import atexit
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import suppress
from functools import partial
from typing import Any

from bot.core.errors import Refusal
from bot.referee.workers import transfer
from bot.referee.workers.fair_queue import FairQueue, Job
from bot.referee.workers.process import MOST_MEMORY, Died, Worker

PROCESSES = 3
MOST_SECONDS = 180  # for one job; the slowest that the limits allow needs about 40
QUICK_SECONDS = 2  # a job that takes longer counts as slow
STOPPING = "Airboss is restarting, so that was not done. Try again in a minute."
log = logging.getLogger(__name__)


class _NoRoom(Exception):
    """A job has turned out to be slow, and is using a worker that is kept for quick ones."""


class Workers:
    """Worker processes, each fed by a thread. They end when this process does."""

    def __init__(self, processes: int = PROCESSES, most_memory: int = MOST_MEMORY) -> None:
        self._most_memory = most_memory
        self._queue = FairQueue(processes)
        self._unstarted = processes
        self._workers: set[Worker] = set()
        atexit.register(self.stop)

    def start(self) -> None:
        """Start the processes, if that has not been done. It does not wait for them."""
        for _ in range(self._unstarted):
            threading.Thread(target=self._feed, name="worker", daemon=True).start()
        self._unstarted = 0

    def stop(self) -> None:
        """End every worker, and refuse the jobs in hand and any more."""
        for job in self._queue.close():
            _fail(job, Refusal(STOPPING))
        for worker in list(self._workers):
            worker.end()

    async def run[*Arguments, Result](
        self,
        server: int,
        function: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        seconds: float | None = None,
        is_slow: bool = False,
        is_urgent: bool = True,
    ) -> Result:
        """Call a function in a worker, as a part of this server's share, and return or raise what it does.

        The function, its arguments and its result must be picklable. Past its limits, it raises `Unfinished`.
        """
        job = Job(server, transfer.dumps((function, arguments)), seconds or MOST_SECONDS, is_slow, is_urgent)
        self.submit(job)
        result: Result = await asyncio.wrap_future(job.future)
        return result

    def submit(self, job: Job) -> None:
        self.start()
        if not self._queue.put(job):
            _fail(job, Refusal(STOPPING))

    def _feed(self) -> None:
        """Keep one worker supplied with jobs, and replace it whenever it is not fit for another."""
        while not self._queue.is_closed:
            self._workers.add(worker := Worker(self._most_memory))
            if not self._queue.is_closed:  # or `stop` may have missed it
                worker.start()
            while self._run_next(worker) and worker.is_sound:
                pass
            self._workers.remove(worker)
            worker.end()

    def _run_next(self, worker: Worker) -> bool:
        """Run the next job. Says whether there was one, as there always is until the workers are stopped."""
        job = self._queue.take()
        if job is None:
            return False
        try:
            is_done = self._attempt(worker, job)
        finally:
            self._queue.finish(job)
        if not is_done:
            self.submit(job)
        return True

    def _attempt(self, worker: Worker, job: Job) -> bool:
        """Give a job its result or its error, and say so. Otherwise it is to be queued again."""
        if worker.has_died_idle:
            log.warning("An idle worker died, and is being replaced.")
            return False
        try:
            if not job.future.done():  # whoever asked may no longer want it
                result = transfer.result_of(worker.run(job.call, job.seconds, partial(self._watch, job)))
                with suppress(InvalidStateError):
                    job.future.set_result(result)
        except _NoRoom:
            return False
        except Died as error:
            if not job.future.done():
                log.warning("A worker died, and is being replaced.")
            if not job.has_crashed:  # it may have been killed for no fault of this job's
                job.has_crashed = True
                return False
            _fail(job, error)
        except Exception as error:
            _fail(job, error)
        return True

    def _watch(self, job: Job, running: Future[Any]) -> None:
        if not job.is_slow and not wait([running], QUICK_SECONDS).done and not self._queue.mark_slow(job):
            raise _NoRoom


def _fail(job: Job, error: Exception) -> None:
    with suppress(InvalidStateError):
        job.future.set_exception(error)


WORKERS = Workers()
