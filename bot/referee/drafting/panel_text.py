"""Fitting the parts of a panel into one message."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.core.text import fit, plain
from bot.referee.drafting.draft_text import StageText
from bot.referee.posts.post import MESSAGE_LIMIT

LEAST_DRAFT = 300  # characters that are kept for the draft, however much else there is to say


def panel_text(
    notices: Sequence[str],
    remarks: Sequence[str],
    status: Sequence[str],
    stages: Sequence[StageText] = (),
    footer: Sequence[str] = (),
    recap: Sequence[str] = (),
) -> tuple[str, str]:
    """The panel's text, and a file of all the notices if they do not fit in it.

    Notices and remarks matter most, then the draft, and the recap takes what is left.
    """
    status = fit(status, MESSAGE_LIMIT // 2 if stages else MESSAGE_LIMIT - LEAST_DRAFT, "… and {} more.")
    room = MESSAGE_LIMIT - _length([*status, *footer]) - 10
    for_draft = LEAST_DRAFT if any(stages) else 0
    first = fit(notices, room - for_draft - min(_length(remarks), 300), "⚠️ {} more notices are in the attached file.")
    attachment = "" if first == notices else plain("\n".join(notices)) + "\n"
    room -= _length(first)
    remarks = fit(remarks, room - for_draft, "… and {} more.")
    room -= _length(remarks)
    for_recap = min(300, _length(recap) + 30) if recap else 0
    for_draft = max(room - for_recap, min(room, for_draft))
    rows = _take_up_to(chain.from_iterable(stages), for_draft)
    draft = fit(rows, for_draft, "… and {} more lines, in the menu.", sum(map(len, stages)))
    room -= _length(draft)
    recap = fit(recap[::-1], min(room, 900) - 30, "… {} earlier, in `/log`.")[::-1] if room > 100 else []
    since = ["**Since you last looked**", *recap] if recap else []
    return "\n".join([*first, *remarks, *since, *status, *draft, *footer]), attachment


def _take_up_to(lines: Iterator[str], room: int) -> list[str]:
    """The lines as far as the first for which there is no room, so that the rest are never put into words."""
    taken: list[str] = []
    while room >= 0 and (line := next(lines, None)):
        taken.append(line)
        room -= len(line) + 1
    return taken


def _length(lines: Sequence[str]) -> int:
    return sum(len(line) + 1 for line in lines)
