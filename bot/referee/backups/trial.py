"""Trying out a game that came from a file. Its types can be right and its parts still not fit together."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from bot.core.errors import BadFile, Refusal
from bot.drawing import draw
from bot.games import GAMES
from bot.referee import board, fleets, flow
from bot.referee.backups.isolation import isolated
from bot.referee.backups.plausible import check_position, check_replay
from bot.referee.drafting.agenda import agenda
from bot.referee.drafting.panel import panel
from bot.referee.match import Desk, Match
from bot.referee.records.export import export_stored
from bot.referee.records.luck import luck
from bot.referee.sitting import Sitting
from bot.storage.history import Past

BIG_BATTLE, MANY_FITTINGS = 60, 2000  # units, and their systems: beyond either, a longer trial would take minutes
MOST_BOXES = 5000  # on one unit's sheet


@contextmanager
def _on_trial(what: str) -> Iterator[None]:
    """Turn a crash into a refusal. Its note says where the crash was, for the host's log."""
    try:
        yield
    except (BadFile, MemoryError):
        raise
    except Exception as error:
        refusal = BadFile(f"The backup can't be used: {what} does not fit together. Has the file been edited?")
        refusal.add_note("".join([*traceback.format_tb(error.__traceback__), type(error).__name__]))
        raise refusal from None


def try_out(match: Match) -> None:
    """Try a position in a worker. It blocks until that is done."""
    isolated(_try_parts, match.game.id, match.desk, match.state)


def _try_parts(game: str, desk: Desk, state: Any) -> None:
    try_position(Match(0, 0, 0, GAMES[game], desk, state))


def try_position(match: Match) -> None:
    """Show a copy to everybody, and have the computer and then doctrine play it on. It may never return."""
    with _on_trial("its position"):
        check_position(match)
        fittings = _show(_copy(match).match)
        if len(match.game.units(match.view())) > BIG_BATTLE or fittings > MANY_FITTINGS:
            _play(_copy(match), "doctrine", more_turns=0)
            return
        for pilot in ("computer", "doctrine"):
            _play(sitting := _copy(match), pilot, more_turns=1)
        for each in (_copy(match).match, sitting.match):
            _offer_menus(each)


def _copy(match: Match) -> Sitting:
    sitting = Sitting.on(match, 0)
    sitting.draw_secret = lambda turn: f"{turn:032x}"  # so that one file always gets the same verdict
    sitting.begin_play()
    return sitting


def _play(sitting: Sitting, pilot: str, more_turns: int) -> None:
    match = sitting.match
    sitting.pilots = dict.fromkeys(match.standing.sides, match.game.pilots[pilot])
    for seat in match.desk.seats:
        seat.user, seat.computer = None, True
    if match.desk.phase == "lobby":
        with suppress(Refusal):  # its fleets may not all have come
            if match.game.fleets:
                match.game.fleets.close(match.state)
            match.desk.phase = "playing"
    if match.desk.phase == "playing":
        sitting.commit_to_dice()
        flow.play_on(sitting, last_turn=match.standing.turn + more_turns)
        match.game.scene(match.view())


def _offer_menus(match: Match) -> None:
    """People give orders that no pilot would."""
    for seat in match.desk.seats if match.desk.phase == "playing" else ():
        for item in agenda(match, seat, match.stages_left):
            for unit in item.units:
                for order, menu in item.choices(unit):
                    if menu:
                        item.offer(order)


def glance(match: Match) -> None:
    """For an earlier wait, of which there may be hundreds. It has its full trial if the GM goes back to it."""
    with _on_trial("an earlier wait"):
        check_position(match)


def try_record(match: Match, past: Past) -> None:
    with _on_trial("its log"):
        record = export_stored(match, past)
        luck(record)
        match.game.reckon(match.view(), record["events"])
        check_replay(match, past)


def _show(match: Match) -> int:
    """Draw and describe all that people can ask for. Returns how many fittings the sheets have."""
    game, fittings = match.game, 0
    board.board(match)
    draw(game.scene(match.view()))
    for unit in game.units(match.view()):
        _, sheet = game.describe(match.view(unit.side), unit.tag)
        if sheet and len(sheet.fittings) + sum(abs(row.boxes) for row in sheet.rows) > MOST_BOXES:
            raise BadFile(f"The backup can't be used: **{unit.tag}** is bigger than any design.")
        fittings += len(sheet.fittings) if sheet else 0
    if game.fleets and match.desk.phase == "lobby":
        fleets.describe(match, None)
    for user in {seat.user for seat in match.desk.seats if seat.user}:
        if preview := panel(match, user).preview:
            preview()
    return fittings
