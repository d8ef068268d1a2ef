"""What crosses between the bot and a worker: a call on the way out, and its result or error on the way back."""

import copyreg
import logging
import pickle
import traceback
from dataclasses import fields
from functools import lru_cache
from typing import Any

from bot.core.errors import Refusal
from bot.core.game import AnyGame, Game
from bot.core.viewers import Viewer
from bot.games import GAMES
from bot.referee.match import Match
from bot.referee.view_cache import ViewCache

STATES_KEPT = 2  # by each worker, with the work that has been done from them
_NOT_SENT = ("game", "state", "settled", "view_caches")
log = logging.getLogger(__name__)


class WorkerTraceback(Exception):
    """Where in a worker an error was raised. It holds lines of source and no values, so it is safe to log."""


def dumps(thing: object) -> bytes:
    return pickle.dumps(thing)


def make_call(call: bytes) -> bytes:
    """Run in a worker: call a pickled function with its arguments, and pickle what it returns or raises."""
    try:
        function, arguments = pickle.loads(call)
        return dumps((function(*arguments), None, ""))
    except MemoryError:
        raise
    except Exception as error:
        return dumps((None, error, "".join(traceback.format_tb(error.__traceback__))))


def result_of(outcome: bytes) -> Any:
    """Return or raise what the function did."""
    result, error, frames = pickle.loads(outcome)
    if error is None:
        return result
    if isinstance(error, Refusal):
        for note in getattr(error, "__notes__", ()):
            log.info("A worker's refusal has a note for the host.\n%s", note)
    raise error from WorkerTraceback(frames)


def _reduce_match(match: Match) -> tuple[Any, ...]:
    """The state goes as JSON, which is quicker to write than a pickle, and by which a worker knows it again."""
    rest = {each.name: getattr(match, each.name) for each in fields(match) if each.init and each.name not in _NOT_SENT}
    return _rebuild_match, (match.game, match.state.model_dump_json(), match.settled is match.state, rest)


def _rebuild_match(game: AnyGame, text: str, is_committed: bool, rest: dict[str, Any]) -> Match:
    if not is_committed:
        return Match(game=game, state=game.state_type.model_validate_json(text), **rest)
    state, view_caches = committed_state(game, text)
    return Match(game=game, state=state, settled=state, view_caches=view_caches, **rest)


@lru_cache(STATES_KEPT)
def committed_state(game: AnyGame, text: str) -> tuple[Any, dict[Viewer, ViewCache]]:
    """A committed state never changes, so one job can use what the last worked out from it."""
    return game.state_type.model_validate_json(text), {}


def _game(game_id: str) -> AnyGame:
    return GAMES[game_id]


def _reduce_game(game: AnyGame) -> tuple[Any, ...]:
    return _game, (game.id,)


copyreg.pickle(Match, _reduce_match)
copyreg.pickle(Game, _reduce_game)
