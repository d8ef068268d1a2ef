"""What the bot and its worker processes use between them."""

import threading
from contextlib import suppress

import psutil
from rows import row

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
    """The most that all the processes held at once during a `with` block.

    `megabytes` counts once a page that several share, where the system can tell. `resident` counts it in each.
    """

    def __enter__(self):
        self.megabytes, self.resident, self._done = 0, 0, threading.Event()
        self._thread = threading.Thread(target=self._watch)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._done.set()
        self._thread.join()

    def _watch(self):
        while not self._done.wait(SAMPLE_SECONDS):
            with suppress(psutil.NoSuchProcess):
                used = [process.memory_full_info() for process in _all_processes()]
                self.megabytes = max(self.megabytes, sum(getattr(each, "pss", each.rss) for each in used) / 10**6)
                self.resident = max(self.resident, sum(each.rss for each in used) / 10**6)

    def report(self):
        beside = f"{self.resident:.0f} MB if what they share is counted in each"
        row("peak memory, of all processes", self.megabytes, " MB", 500, beside)
