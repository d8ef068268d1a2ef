"""Notices: what a player must be told first, such as that a line of theirs did not run as written."""

from collections.abc import Sequence

from bot.core.text import code
from bot.referee.match import Match
from bot.referee.match_info import Notice, Seat


def pending(match: Match, seats: Sequence[Seat]) -> list[str]:
    """The notices for these seats, in words. Lines that failed in the same way are named together."""
    alike: dict[str, list[str]] = {}
    for notice in match.info.turn_state.notices:
        if _reader(match, notice) in seats:
            alike.setdefault(notice.text, []).append(notice.line)
    return [f"⚠️ {worded(lines, text)}" for text, lines in alike.items()]


def worded(lines: Sequence[str], text: str) -> str:
    return f"{', '.join(code(line, 2000) for line in lines if line)} {text}".strip()


def drop_seen(match: Match) -> None:
    """As a wait closes, forget the notices of those who answered it. Anyone else has yet to see theirs."""
    turn_state = match.info.turn_state
    present = {*turn_state.wait.ready, *turn_state.wait.edited}
    turn_state.notices = [notice for notice in turn_state.notices if _reader(match, notice).id not in present]


def _reader(match: Match, notice: Notice) -> Seat:
    return match.commander(notice.side, notice.unit)
