"""What one player may read of a game's log."""

import re
from collections.abc import Iterator

from bot.referee.match import Match
from bot.referee.posts.grouping import grouped_outcomes
from bot.referee.records.gm_acts import GmAct
from bot.storage import history
from bot.storage.database import Database

JUST_BEGUN = 5  # entries in a turn's log


async def recap(database: Database, match: Match, user: int) -> list[str]:
    """What matters of all that has happened since the player last asked."""
    viewer = match.viewer(user)
    entries = await history.since_last_visit(database, match.id, user, viewer) if viewer else []
    return grouped_outcomes(entry for entry in entries if not entry.routine)


async def log(database: Database, match: Match, user: int, turn: int | None, tag: str | None) -> list[history.Entry]:
    """The entries that a user may read, for one turn or one unit.

    With no turn given, a unit's whole game or else this turn, with the last one if this has only just begun.
    """
    viewer, now = match.viewer(user), match.status.turn
    if turn or tag:
        entries = await history.entries(database, match.id, viewer, turn=turn)
        return [entry for entry in entries if not tag or _concerns(entry, tag)]
    latest = await history.entries(database, match.id, viewer, turn=now)
    if len(latest) > JUST_BEGUN:
        return latest
    return [*await history.entries(database, match.id, viewer, turn=now - 1), *latest]


def _concerns(entry: history.Entry, tag: str) -> bool:
    """Whether one of the event's fields is the unit, or a part that it has split into."""
    if entry.kind == GmAct.EDITED:  # its fields are the GM's own words
        return False
    return any(re.fullmatch(f"{re.escape(tag)}[a-z]?", text) for text in _strings(entry.facts))


def _strings(fact: object) -> Iterator[str]:
    if isinstance(fact, str):
        yield fact
    elif isinstance(fact, dict):
        yield from _strings([*fact, *fact.values()])
    elif isinstance(fact, list):
        for each in fact:
            yield from _strings(each)
