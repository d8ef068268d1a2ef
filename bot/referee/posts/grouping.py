"""Groups the outcomes of units that did the same thing into one line of a report."""

import re
from collections.abc import Iterable
from itertools import groupby

from bot.storage.history import Entry

_UNIT_ACTION = re.compile(r"\*\*(?P<tag>[A-Z]+\d+[a-z]*)\*\* (?P<action>.+)")


def grouped_outcomes(entries: Iterable[Entry]) -> list[str]:
    """The entries' outcomes, with like ones on one line.

    Only neighbours share a line, so the order holds, and whatever rolled dice keeps its own.
    """
    lines = []
    for action, alike in groupby(entries, _action):
        outcomes = [entry.outcome for entry in alike]
        tags = [outcome.split("**")[1] for outcome in outcomes] if action else []
        if len(set(tags)) == len(tags) > 1:
            outcomes = [f"Each of **{', '.join(tags)}** {action}"]
        lines += outcomes
    return lines


def _action(entry: Entry) -> str | None:
    found = _UNIT_ACTION.fullmatch(entry.outcome)
    return found["action"] if found and not entry.working else None
