"""The order in which jobs get a worker, so that no server's games can hold up another's."""

import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

LONGEST_YIELD = 5  # seconds for which a job that is not urgent gives way to other servers' urgent ones


@dataclass(slots=True, eq=False)
class Job:
    server: int
    call: bytes
    seconds: float  # its limit
    is_slow: bool = False  # it may keep a worker for many seconds
    is_urgent: bool = True  # somebody's answer waits for it, as it does not for a picture
    has_crashed: bool = False
    made_at: float = field(default_factory=time.monotonic)
    future: Future[Any] = field(default_factory=Future)


class FairQueue:
    """Servers take turns. No server has every worker, nor do slow jobs, and a server runs one slow job at a time."""

    def __init__(self, workers: int) -> None:
        self._share = max(1, workers - 1)
        self._changed = threading.Condition()
        self._waiting: list[Job] = []  # in order of arrival
        self._running: list[Job] = []
        self._idle: list[int] = []  # the threads that wait for a job
        self._last_turn: dict[int, int] = {}  # by server, while it has jobs
        self._turns = 0
        self.is_closed = False

    def put(self, job: Job) -> bool:
        """Queue a job, unless the queue has been closed."""
        with self._changed:
            if not self.is_closed:
                self._waiting.append(job)
                self._changed.notify_all()
            return not self.is_closed

    def take(self) -> Job | None:
        """Wait for the next job that may run. None means that the queue has been closed.

        It goes to the worker that was busy last, which may still have its game in memory.
        """
        with self._changed:
            self._idle.append(thread := threading.get_ident())
            self._changed.wait_for(lambda: self.is_closed or (self._idle[-1] == thread and self._has_job()))
            self._idle.remove(thread)
            self._changed.notify_all()
            if self.is_closed:
                return None
            job = min(filter(self._may_start, self._waiting), key=self._place)
            self._waiting.remove(job)
            self._running.append(job)
            self._turns += 1
            self._last_turn[job.server] = self._turns
            return job

    def finish(self, job: Job) -> None:
        """Free the share that a job was using."""
        with self._changed:
            self._running.remove(job)
            if all(other.server != job.server for other in (*self._waiting, *self._running)):
                del self._last_turn[job.server]
            self._changed.notify_all()

    def mark_slow(self, job: Job) -> bool:
        """A running job has turned out to be slow. Says whether there is room for it to go on."""
        with self._changed:
            has_room = self._has_room_for_slow(job.server)
            job.is_slow = True
            return has_room

    def close(self) -> list[Job]:
        """Take no more jobs, and return those that are not finished."""
        with self._changed:
            self.is_closed = True
            self._changed.notify_all()
            return [*self._waiting, *self._running]

    def _has_job(self) -> bool:
        return any(map(self._may_start, self._waiting))

    def _place(self, job: Job) -> tuple[bool, int, bool]:
        gives_way = not job.is_urgent and time.monotonic() - job.made_at < LONGEST_YIELD
        return gives_way, self._last_turn.get(job.server, 0), not job.is_urgent

    def _may_start(self, job: Job) -> bool:
        if sum(other.server == job.server for other in self._running) >= self._share:
            return False
        return not job.is_slow or self._has_room_for_slow(job.server)

    def _has_room_for_slow(self, server: int) -> bool:
        servers = [job.server for job in self._running if job.is_slow]
        return len(servers) < self._share and server not in servers
