"""The frames of a game's replay: the public map, as it stood at each turn's end."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from pydantic import BaseModel, Field, ValidationError

from bot.core.orders import Stage
from bot.core.pictures import Map
from bot.referee.action_context import ActionContext
from bot.referee.match import Match

SET_UP = "0"  # the step, in a game that has one before its first turn
BOARD = ("sides", "alliances", "hexes", "size", "close_up")  # the fields of a map that never change in a game


class Frame(BaseModel):
    turn: int  # 0 for the opening position
    caption: str = Field(max_length=40)
    map: Map


def opening(match: Match) -> Frame:
    return _frame(match, 0, "Start")


def latest(match: Match) -> Frame:
    turn = match.status.turn
    return _frame(match, turn, f"Turn {turn}, {'final' if match.info.phase == 'over' else 'so far'}")


def _frame(match: Match, turn: int, caption: str) -> Frame:
    return Frame(turn=turn, caption=caption, map=match.game.display.map(match.public_view()))


def log(context: ActionContext, frame: Frame) -> None:
    context.frames.append(frame.model_dump_json())


def log_after(context: ActionContext, turn: int, closed: Stage) -> None:
    """One as each turn ends, and one as activations begin, while the attacks and the doomed are still on the map."""
    match, now = context.match, context.match.status
    if now.turn != turn:
        log(context, _frame(match, turn, f"End of turn {turn}"))
    elif closed.step == SET_UP:
        log(context, opening(match))
    elif now.stage.alternating and now.stage != closed:
        log(context, _frame(match, turn, f"Turn {turn}, step {now.stage.step}"))


def parse(last: Frame, stored: Iterable[str]) -> Iterator[Frame]:
    """The stored frames that fit this game. A restored file may have lied, so the board is always that of `last`."""
    board = {name: value for name, value in last.map if name in BOARD}
    for text in stored:
        with suppress(ValidationError):
            frame = Frame.model_validate_json(text)
            if type(frame.map) is type(last.map) and 0 <= frame.turn <= last.turn:
                frame.map = frame.map.model_copy(update=board)
                yield frame


def read(match: Match, stored: Iterable[str]) -> list[Frame]:
    """The whole replay: the latest stored frame of each moment, and then the map as it stands."""
    last = latest(match)
    by_moment = {(frame.turn, frame.caption): frame for frame in parse(last, stored)}
    return [*by_moment.values(), last]
