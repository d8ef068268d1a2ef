"""A wait as it stood when it closed: the papers' JSON, a newline and the state's JSON, compressed."""

import zlib
from typing import Any

from bot.core.game import AnyGame
from bot.referee.match import Match, Papers
from bot.storage.history import Checkpoint, Wait


def freeze(papers: Papers, state: str) -> bytes:
    return zlib.compress(f"{papers.model_dump_json()}\n{state}".encode())


def halves(snapshot: bytes) -> tuple[bytes, bytes]:
    papers, _, state = zlib.decompress(snapshot).partition(b"\n")
    return papers, state


def thaw_papers(snapshot: bytes) -> Papers:
    return Papers.model_validate_json(halves(snapshot)[0])


def thaw(game: AnyGame, snapshot: bytes) -> tuple[Papers, Any]:
    papers, state = halves(snapshot)
    return Papers.model_validate_json(papers), game.state_type.model_validate_json(state)


def checkpoint(match: Match, snapshot: bytes) -> Checkpoint:
    """The snapshot of the match's open wait, with what a list needs to say of it, in plain text."""
    desk, standing = match.desk, match.standing
    sides = ", ".join(dict.fromkeys(seat.side for seat in desk.seats if seat.id in desk.papers.asked))
    title = f"step {standing.stage.step}: {standing.stage.title}" + (f" ({sides})" if sides else "")
    return Checkpoint(Wait(desk.wait, standing.turn, title), snapshot)
