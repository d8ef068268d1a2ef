"""The kinds of log entry that record what a GM has done. A restore on the same bot brings them all along."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum

from bot.storage.history import Entry, Past


class GmAct(StrEnum):
    REWOUND = "Rewound"
    EDITED = "Edited"
    PEEKED = "Peeked"
    FORCED = "Forced"
    SEATED = "GMSeated"
    BACKED_UP = "BackedUp"
    RESTORED = "Restored"
    ENDED = "Ended"
    CHANGED_GM = "NewGM"
    CHANGED_CLOCK = "ClockChanged"


def add_missing(past: Past, copies: Iterable[Iterable[Entry]]) -> None:
    """Add to a backup's log the acts that other copies of its game have recorded since it was taken."""
    known = Counter(_key(entry) for _, _, entry in past.events)
    for acts in copies:
        seen: Counter[tuple[int, str, str]] = Counter()
        for entry in acts:
            seen[_key(entry)] += 1
            if seen[_key(entry)] > known[_key(entry)]:
                # An edit that was made since is not in the backup's position.
                undone = entry.kind == GmAct.EDITED
                past.events.append((0, undone, entry))
        known |= seen


def _key(entry: Entry) -> tuple[int, str, str]:
    """What identifies an act in any copy of a game. Its words do not: they change when a person is forgotten."""
    return entry.turn, entry.step, entry.kind
