"""Work that is done again only when what it depends on has changed."""

from collections.abc import Callable, Hashable
from typing import Any


class Cache:
    """Keeps results by topic. Each topic has only its latest result, so memory does not grow with use.

    Threads share it without a lock: an entry is replaced whole, and the worst is that two of them do the same work.
    """

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def get_or_compute[Done](self, topic: Hashable, inputs: object, work: Callable[[], Done]) -> Done:
        """`inputs` is all that can change the topic's result. Neither it nor the result is to be changed afterwards."""
        entry = self._kept.get(topic)
        if entry is None or entry[0] != inputs:
            entry = self._kept[topic] = inputs, work()
        done: Done = entry[1]
        return done
