"""How the log is stored: all the events, rolls or frames of one action share a row, and are compressed together."""

import json
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from bot.storage.compressing import compress, decompress

type Row = tuple[object, ...]


def pack_events(events: Iterable[list[Any]]) -> bytes:
    """A JSON list, which has the step, audience, outcome, working, routine mark and data of each event."""
    return compress(json.dumps(list(events), ensure_ascii=False, separators=(",", ":")))


def unpack_events(batch: bytes) -> list[list[Any]]:
    events: list[list[Any]] = json.loads(decompress(batch))
    return events


def pack_lines(lines: Iterable[str]) -> bytes:
    """A line of JSON for each roll or frame."""
    return compress("\n".join(lines))


def unpack_lines(batch: bytes) -> list[str]:
    return decompress(batch).split("\n")


def rows_of_lines(marked: Iterable[tuple[int, bool, str]]) -> list[Row]:
    """The wait, undone mark and batch of each run of rolls or frames that have the same marks."""
    runs = groupby(marked, lambda each: each[:2])
    return [(*marks, pack_lines(line for _, _, line in run)) for marks, run in runs]
