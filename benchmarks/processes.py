"""What the bot and its worker processes use between them."""

import threading
from contextlib import suppress

import psutil

SAMPLE_SECONDS = 0.5


def _all_processes():
    bot = psutil.Process()
    return [bot, *bot.children(recursive=True)]


def cpu_seconds():
    """The CPU time of every process so far, those that have ended included."""
    total = 0
    for process in _all_processes():
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            total += times.user + times.system + times.children_user + times.children_system
    return total


class PeakMemory:
    """The most that all the processes held at once during a `with` block. Pages that they share count in each."""

    def __enter__(self):
        self.megabytes, self._done = 0, threading.Event()
        self._thread = threading.Thread(target=self._watch)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._done.set()
        self._thread.join()

    def _watch(self):
        while not self._done.wait(SAMPLE_SECONDS):
            with suppress(psutil.NoSuchProcess):
                used = sum(process.memory_info().rss for process in _all_processes())
                self.megabytes = max(self.megabytes, used / 10**6)
