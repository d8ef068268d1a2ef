"""Fitting the parts of a panel into one message."""

from collections.abc import Sequence

from bot.core.text import fit, plain
from bot.referee.drafting.draft_text import DraftRows
from bot.referee.posts.post import MESSAGE_LIMIT

LEAST_DRAFT = 300  # characters that are kept for the draft, however much else there is to say
_NO_ROWS = DraftRows()


def room_beside(lines: Sequence[str]) -> int:
    """The most that a draft can have of a message which also holds these lines."""
    return max(LEAST_DRAFT, MESSAGE_LIMIT - _length(lines))


def panel_text(
    notices: Sequence[str],
    remarks: Sequence[str],
    status: Sequence[str],
    rows: DraftRows = _NO_ROWS,
    footer: Sequence[str] = (),
    recap: Sequence[str] = (),
) -> tuple[str, str]:
    """The panel's text, and a file of all the notices if they do not fit in it.

    Notices and remarks matter most, then the draft, and the recap takes what is left.
    """
    footer = [*rows.key, *footer]
    status = fit(status, MESSAGE_LIMIT // 2 if footer else MESSAGE_LIMIT - LEAST_DRAFT, "… and {} more.")
    room = MESSAGE_LIMIT - _length([*status, *footer]) - 10
    for_draft = LEAST_DRAFT if rows.first else 0
    first = fit(notices, room - for_draft - min(_length(remarks), 300), "⚠️ {} more notices are in the attached file.")
    attachment = "" if first == notices else plain("\n".join(notices)) + "\n"
    room -= _length(first)
    remarks = fit(remarks, room - for_draft, "… and {} more.")
    room -= _length(remarks)
    for_recap = min(300, _length(recap) + 30) if recap else 0
    for_draft = max(room - for_recap, min(room, for_draft))
    more = "… and {} more lines, in the menu." if rows.is_whole else "… and at least {} more lines, in the menu."
    draft = fit(rows.first, for_draft, more, rows.count)
    room -= _length(draft)
    recap = fit(recap[::-1], min(room, 900) - 30, "… {} earlier, in `/log`.")[::-1] if room > 100 else []
    since = ["**Since you last looked**", *recap] if recap else []
    return "\n".join([*first, *remarks, *since, *status, *draft, *footer]), attachment


def _length(lines: Sequence[str]) -> int:
    return sum(len(line) + 1 for line in lines)
