"""The report of a whole game, or of the game so far: a message, a film and a page. All of it is public."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.core.game import SideResult
from bot.core.text import escape, shorten
from bot.drawing.replay.gif import CaptionedMap, replay
from bot.referee.match import Match
from bot.referee.posts import board
from bot.referee.posts.post import MESSAGE_LIMIT
from bot.referee.records import frames
from bot.referee.records.luck import luck
from bot.referee.records.report.interventions import interventions
from bot.referee.records.report.mentions import with_gm_named
from bot.referee.records.report.page import ReportData, page
from bot.storage.history import Entry

MOST_LINES = 6  # of a side's losses, or of its best units, in the message


@dataclass(frozen=True, slots=True)
class GameReport:
    text: str
    gif: bytes
    alt: str
    page: bytes


def report_data(
    match: Match, entries: Sequence[Entry], stored_frames: Sequence[str], record: Mapping[str, Any]
) -> ReportData:
    """`record` is the game's public export."""
    over = match.info.phase == "over"
    return ReportData(
        status=match.status,
        game=match.game.title,
        result=board.result(match) if over else f"The game so far. {board.position(match)}.",
        sides=match.game.display.results(match.public_view(), record["events"]),
        luck=luck(record),
        interventions=interventions(record),
        entries=[with_gm_named(entry, match.info.gm) for entry in entries if entry.audience is None],
        dice=record["dice"],
        maps=[CaptionedMap(frame.turn, frame.caption, frame.map) for frame in frames.read(match, stored_frames)],
    )


def make_report(data: ReportData) -> GameReport:
    """This draws every turn, so it is slow."""
    name = data.status.name
    alt = shorten(f"A replay of the maps of {name}, to turn {data.status.turn}.", 1000)
    return GameReport(_message(data), replay(name, data.maps), alt, page(data))


def _message(data: ReportData) -> str:
    """The fullest that fits. The page has it all."""
    head = [f"## Report: {escape(data.status.name)}", data.result]
    foot = "-# Download the page and open it in a browser, to step through every turn with its dice."
    dice = ["### Luck", *data.luck] if data.luck else []
    gm = ["### The GM's part", *data.interventions] if data.interventions else []
    for most in range(MOST_LINES, -1, -1):
        body = [line for side in data.sides for line in _side(side, most)]
        if len(text := "\n".join([*head, *body, *dice, *gm, foot])) <= MESSAGE_LIMIT:
            break
    return shorten(text, MESSAGE_LIMIT)


def _side(side: SideResult, most: int) -> list[str]:
    lines = [f"### {escape(side.side)}: {side.score}"]
    if most:
        more = [f"{len(side.losses) - most} more, on the page"] if len(side.losses) > most else []
        lines += [f"⭐ {line}" for line in side.best[:most]]
        lines += [f"💥 {line}" for line in (*side.losses[:most], *more)] or ["No losses."]
    return lines
