"""The whole draft as text, to edit and send back."""

import zlib
from contextlib import suppress

from bot.core.errors import Refusal
from bot.core.orders import Stage
from bot.referee.drafting import lines
from bot.referee.drafting.agenda import Item, items_for
from bot.referee.drafting.writing import Receipt, Writer
from bot.referee.match import Match
from bot.referee.sitting import Sitting
from bot.referee.turns import check_wait

SHEET_LIMIT = 4000
Sent = list[tuple[Stage | None, str]]


def _texts(item: Item, *, written_only: bool) -> list[str]:
    """A suggestion that stands in for a faulty line is left out, as it would replace that line when sent back."""
    own = list(item.own_lines())
    written = [line.order for line in own if line.written]
    return [
        line.text
        for line in own
        if line.written or not (written_only or any(line.order.replaces(order) for order in written))
    ]


def sheet(match: Match, user: int) -> str:
    match.require_playing()
    match.require_seats(user)
    items = items_for(match, user)
    for written_only in (False, True):
        sections = [[f"{item.stage.name}:", *_texts(item, written_only=written_only)] for item in items]
        text = "\n".join(line for section in sections if len(section) > 1 for line in section)
        if len(text) <= SHEET_LIMIT:
            return text
    raise Refusal(f"Your lines come to more than the sheet's {SHEET_LIMIT} characters. Change them with `/plan`.")


def fingerprint(text: str) -> int:
    return zlib.crc32(text.encode())


def rewrite(sitting: Sitting, user: int, text: str, wait: int, opened_as: int) -> Receipt:
    """Each stage that was edited becomes just what the sheet says. One that was not stays as it was."""
    match = sitting.match
    check_wait(match, wait)
    current = sheet(match, user)
    shown, sent = (list(lines.split(each, match.game.stages)) for each in (current, text))
    stages = dict.fromkeys(stage for stage, _ in (*shown, *sent))
    edited = [stage for stage in stages if _under(stage, shown) != _under(stage, sent)]
    sent = [(stage, line) for stage, line in sent if stage in edited]
    # If the draft changed while the sheet was open, a line that is missing may never have been on it.
    dropped = [(stage, line) for stage, line in shown if stage in edited] if fingerprint(current) == opened_as else []
    before = match.desk.papers.model_copy(deep=True)
    receipt = _replace(match, user, dropped, sent)
    # A unit whose new line is refused keeps what it had.
    if spoilt := {(stage, _unit(match, line)) for stage, line in receipt.refused}:
        match.desk.papers = before
        dropped = [(stage, line) for stage, line in dropped if (stage, _unit(match, line)) not in spoilt]
        receipt = _replace(match, user, dropped, sent)
    return receipt


def _under(stage: Stage | None, sent: Sent) -> list[str]:
    return [line for heading, line in sent if heading is stage]


def _unit(match: Match, line: str) -> str:
    """The first word of a line that we wrote is a tag, or "break"."""
    word = line.split()[0]
    with suppress(Refusal):
        return match.game.unit(match.view(), word).tag
    return word.lower()


def _replace(match: Match, user: int, dropped: Sent, sent: Sent) -> Receipt:
    """A unit left with no line holds, so that its suggestion does not come back. A battle plan falls to doctrine."""
    seats = match.seats_of(user)
    units = dict.fromkeys((stage, _unit(match, line)) for stage, line in dropped)
    holds: Sent = [(stage, f"{unit} hold") for stage, unit in units if stage and not stage.singly]
    Writer(match, seats, None).write([*((stage, f"{unit} clear") for stage, unit in units), *holds])
    return Writer(match, seats, None).write(sent) if sent else Receipt()
