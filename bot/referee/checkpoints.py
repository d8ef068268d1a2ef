"""A wait as it stood when it closed, for a rewind: two lines of JSON, compressed."""

from typing import Any

from bot.core import stored
from bot.core.game import AnyGame
from bot.referee.match import Match
from bot.referee.match_info import TurnState
from bot.storage import chains
from bot.storage.history import Checkpoint, ClosedWait


def pack(turn_state: TurnState, state: str) -> bytes:
    return chains.pack(f"{turn_state.model_dump_json()}\n{state}".encode())


def json_parts(snapshot: bytes) -> tuple[bytes, bytes]:
    turn_state, _, state = chains.unpack(snapshot).partition(b"\n")
    return turn_state, state


def turn_state_in(snapshot: bytes) -> TurnState:
    return stored.load(TurnState, json_parts(snapshot)[0])


def unpack(game: AnyGame, snapshot: bytes) -> tuple[TurnState, Any]:
    turn_state, state = json_parts(snapshot)
    return stored.load(TurnState, turn_state), stored.load(game.state_type, state)


def checkpoint(match: Match, snapshot: bytes) -> Checkpoint:
    """The snapshot of the match's open wait, with what a list needs to say of it, in plain text."""
    info, status = match.info, match.status
    sides = ", ".join(dict.fromkeys(seat.side for seat in info.seats if seat.id in match.wait.asked))
    title = f"step {status.stage.step}: {status.stage.title}" + (f" ({sides})" if sides else "")
    return Checkpoint(ClosedWait(info.wait_number, status.turn, title), snapshot)
