"""Keeping the computer's thinking out of its game's lock, so that people can use the game meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bot.referee.match import Match

_is_locked = ContextVar("is_locked", default=False)


class ComputerMustThink(Exception):
    """The action is to be started again, without the lock."""


@contextmanager
def thinking_barred(is_barred: bool) -> Iterator[None]:
    """Run an action which, if `is_barred`, may not go as far as asking the computer."""
    token = _is_locked.set(is_barred)
    try:
        yield
    finally:
        _is_locked.reset(token)


def require_unlocked(match: Match) -> None:
    """Mark what follows as play in which the computer may have to think."""
    if _is_locked.get() and any(seat.computer for seat in match.info.seats):
        raise ComputerMustThink
