"""The pool behind `asyncio.to_thread`, shared out so that one huge game cannot take every thread from the rest."""

import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from functools import partial
from typing import Any

THREADS, A_SERVER, A_CHANNEL = 16, 3, 2
Asker = tuple[int | None, int | None]  # a server, and its channel
ASKER: ContextVar[Asker | None] = ContextVar("asker", default=None)


class FairThreads(ThreadPoolExecutor):
    """Work for an interaction waits while its channel or its server has its share running."""

    def __init__(self) -> None:
        super().__init__(THREADS)
        self._books = threading.Lock()
        self._running: list[Asker] = []
        self._waiting: dict[Future[Any], tuple[Asker, Callable[[], Any]]] = {}

    def submit[**Options, Result](
        self, work: Callable[Options, Result], /, *arguments: Options.args, **options: Options.kwargs
    ) -> Future[Result]:
        if (asker := ASKER.get()) is None:
            return super().submit(work, *arguments, **options)
        future: Future[Result] = Future()
        with self._books:
            self._waiting[future] = asker, partial(work, *arguments, **options)
        super().submit(self._work_through)
        return future

    def _work_through(self) -> None:
        """Whichever thread frees a share goes on to the work that was waiting for it."""
        while job := self._take():
            future, asker, work = job
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except BaseException as error:
                    future.set_exception(error)
            with self._books:
                self._running.remove(asker)

    def _take(self) -> tuple[Future[Any], Asker, Callable[[], Any]] | None:
        with self._books:
            channels, servers = Counter(self._running), Counter(server for server, _ in self._running)
            for future, (asker, work) in self._waiting.items():
                if channels[asker] < A_CHANNEL and servers[asker[0]] < A_SERVER:
                    del self._waiting[future]
                    self._running.append(asker)
                    return future, asker, work
        return None
