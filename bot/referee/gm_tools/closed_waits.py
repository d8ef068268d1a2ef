"""The waits that a GM can go back to, and finding one from what they type."""

import re
from collections.abc import Sequence

from bot.core.text import tidy
from bot.referee.match import Match
from bot.referee.service import Referee
from bot.storage import history
from bot.storage.history import ClosedWait

RECENT = 10  # the waits that are all listed, before the start of each earlier turn
NOTHING_YET = "No step has closed yet, so there is nothing to go back to."


def label(wait: ClosedWait, closed: Sequence[ClosedWait]) -> str:
    """A wait's name in a list. A step that came round several times in the turn says which time this was."""
    step = wait.title.partition(" (")[0]
    alike = [each for each in closed if each.turn == wait.turn and each.title.partition(" (")[0] == step]
    which = f", {alike.index(wait) + 1} of {len(alike)}" if len(alike) > 1 else ""
    return f"#{wait.number} · turn {wait.turn}, {wait.title}{which}"


def waits_like(closed: Sequence[ClosedWait], typed: str) -> list[ClosedWait]:
    """The waits that match `#number`, or a turn and words of the title. With nothing typed, the likeliest ones."""
    typed = tidy(typed).casefold()
    if number := re.match(r"\s*(?:#|wait)\s*(\d{1,10})", typed):
        return [wait for wait in closed if wait.number == int(number[1])]
    words = [word for word in re.findall(r"\w+", typed) if word not in ("turn", "step", "wait")]
    if words and (turn := re.fullmatch(r"(?:turn|t)?(\d{1,10})", words[0])):
        return [wait for wait in closed if wait.turn == int(turn[1]) and _title_has(wait, words[1:])]
    if words:
        return [wait for wait in reversed(closed) if _title_has(wait, words)]
    starts = {wait.turn: wait for wait in reversed(closed)}
    return sorted({*closed[-RECENT:], *starts.values()}, reverse=True)


def _title_has(wait: ClosedWait, words: Sequence[str]) -> bool:
    title = re.findall(r"\w+", wait.title.casefold())
    return all(any(each.startswith(word) for each in title) for word in words)


async def earlier_waits(referee: Referee, match: Match, user: int) -> list[ClosedWait]:
    """The waits that the GM can go back to, the earliest first."""
    match.require_gm(user)
    return await history.waits(referee.database, match.id)
