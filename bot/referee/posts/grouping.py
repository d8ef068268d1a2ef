"""Telling once what several units did alike."""

import re
from collections.abc import Iterable
from itertools import groupby

from bot.storage.history import Entry

_DEED = re.compile(r"\*\*(?P<tag>[A-Z]+\d+[a-z]*)\*\* (?P<deed>.+)")


def folded(entries: Iterable[Entry]) -> list[str]:
    """Their outcomes. Only neighbours share a line, so the order holds, and whatever rolled dice keeps its own."""
    lines = []
    for deed, alike in groupby(entries, _deed):
        outcomes = [entry.outcome for entry in alike]
        tags = [outcome.split("**")[1] for outcome in outcomes] if deed else []
        if len(set(tags)) == len(tags) > 1:
            outcomes = [f"Each of **{', '.join(tags)}** {deed}"]
        lines += outcomes
    return lines


def _deed(entry: Entry) -> str | None:
    found = _DEED.fullmatch(entry.outcome)
    return found["deed"] if found and not entry.working else None
