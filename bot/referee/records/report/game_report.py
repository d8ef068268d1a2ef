"""Makes the report of a whole game, or of the game so far: a message, an animated replay and a web page."""

from dataclasses import dataclass

from bot.core.game import SideResult
from bot.core.text import escape, shorten
from bot.referee.posts.post import MESSAGE_LIMIT
from bot.referee.records.report.data import ReportData
lazy from bot.drawing.replay.gif import replay
lazy from bot.referee.records.report.page import page

MOST_LINES = 6  # of a side's losses, or of its best units, in the message


@dataclass(frozen=True, slots=True)
class GameReport:
    text: str
    gif: bytes
    alt: str  # describes the GIF
    page: bytes


def make_report(data: ReportData) -> GameReport:
    """Write and draw a report. It is slow, since every turn is drawn."""
    name = data.status.name
    alt = shorten(f"A replay of the maps of {name}, to turn {data.status.turn}.", 1000)
    return GameReport(_message(data), replay(name, data.maps), alt, page(data))


def _message(data: ReportData) -> str:
    """The report's message, with as many lines for each side as will fit. The page has them all."""
    head = [f"## Report: {escape(data.status.name)}", data.result]
    foot = "-# Download the page and open it in a browser, to step through every turn with its dice."
    dice = ["### Luck", *data.luck] if data.luck else []
    gm = ["### The GM's part", *data.interventions] if data.interventions else []
    for most in range(MOST_LINES, -1, -1):
        body = [line for side in data.sides for line in _side(side, most)]
        text = "\n".join([*head, *body, *dice, *gm, foot])
        if len(text) <= MESSAGE_LIMIT:
            break
    return shorten(text, MESSAGE_LIMIT)


def _side(side: SideResult, most: int) -> list[str]:
    lines = [f"### {escape(side.side)}: {side.score}"]
    if most:
        more = [f"{len(side.losses) - most} more, on the page"] if len(side.losses) > most else []
        lines += [f"⭐ {line}" for line in side.best[:most]]
        lines += [f"💥 {line}" for line in (*side.losses[:most], *more)] or ["No losses."]
    return lines
