"""Gathers what a game's report shows. All of it is public."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.core.game import GameStatus, SideResult
from bot.referee.match import Match
from bot.referee.posts import board
from bot.referee.records import frames
from bot.referee.records.luck import luck
from bot.referee.records.report.interventions import interventions
from bot.referee.records.report.mentions import with_gm_named
from bot.storage.history import Entry
lazy from bot.drawing.replay.gif import CaptionedMap


@dataclass(frozen=True, slots=True)
class ReportData:
    status: GameStatus
    game: str  # its title
    result: str
    sides: Sequence[SideResult]
    luck: Sequence[str]
    interventions: Sequence[str]  # what the GM did
    entries: Sequence[Entry]
    dice: Sequence[Mapping[str, Any]]  # each turn's hash and secret, as in the export
    maps: Sequence[CaptionedMap]


def report_data(
    match: Match, entries: Sequence[Entry], stored_frames: Sequence[str], export: Mapping[str, Any]
) -> ReportData:
    """Gather a report's data from a game, its log, the frames of its replay and its public export."""
    over = match.info.phase == "over"
    return ReportData(
        status=match.status,
        game=match.game.title,
        result=board.result(match) if over else f"The game so far. {board.position(match)}.",
        sides=match.game.display.results(match.public_view(), export["events"]),
        luck=luck(export),
        interventions=interventions(export),
        entries=[with_gm_named(entry, match.info.gm) for entry in entries if entry.audience is None],
        dice=export["dice"],
        maps=[CaptionedMap(frame.turn, frame.caption, frame.map) for frame in frames.read(match, stored_frames)],
    )
