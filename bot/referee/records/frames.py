"""The public maps of a game's replay. They are logged as events, so that a rewind undoes them and a backup has them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from bot.core.orders import Stage
from bot.core.pictures import Map
from bot.referee.action_context import ActionContext
from bot.referee.match import Match
from bot.storage.history import Entry

REPLAY = " replay"  # their audience: no side's name starts with a space, so no log, recap or export has them
SET_UP = "0"  # the step, in a game that has one before its first turn
BOARD = ("sides", "alliances", "hexes", "size", "close_up")


class Frame(BaseModel):
    kind: Literal["Frame"] = "Frame"
    turn: int  # 0 for the opening position
    caption: str = Field(max_length=40)
    map: Map


def opening(match: Match) -> Frame:
    return _frame(match, 0, "Start")


def latest(match: Match) -> Frame:
    turn = match.status.turn
    return _frame(match, turn, f"Turn {turn}, {'final' if match.info.phase == 'over' else 'so far'}")


def _frame(match: Match, turn: int, caption: str) -> Frame:
    return Frame(turn=turn, caption=caption, map=match.game.display.scene(match.view()))


def log(context: ActionContext, frame: Frame) -> None:
    status = context.match.status
    context.entries.append(Entry(status.turn, status.stage.step, REPLAY, "", "", True, frame.model_dump_json()))


def log_after(context: ActionContext, turn: int, closed: Stage) -> None:
    """One as each turn ends, and one as activations begin, while the attacks and the doomed are still on the map."""
    match, now = context.match, context.match.status
    if now.turn != turn:
        log(context, _frame(match, turn, f"End of turn {turn}"))
    elif closed.step == SET_UP:
        log(context, opening(match))
    elif now.stage.alternating and now.stage != closed:
        log(context, _frame(match, turn, f"Turn {turn}, step {now.stage.step}"))


def logged(last: Frame, entries: Iterable[Entry]) -> Iterator[Frame]:
    """A restored file may have lied, so the board is always today's."""
    board = {name: value for name, value in last.map if name in BOARD}
    for entry in entries:
        if entry.audience == REPLAY:
            with suppress(ValidationError):
                frame = Frame.model_validate_json(entry.data)
                if type(frame.map) is type(last.map) and 0 <= frame.turn <= last.turn:
                    frame.map = frame.map.model_copy(update=board)
                    yield frame


def read(match: Match, entries: Iterable[Entry]) -> list[Frame]:
    """Those logged, and then the map as it stands."""
    last = latest(match)
    return [*{(frame.turn, frame.caption): frame for frame in logged(last, entries)}.values(), last]
