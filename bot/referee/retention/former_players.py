"""Keeps a person who has been forgotten from coming back to a game on the enemy's side.

Until the game ends, their side is kept under a short checksum, which about one account in ten thousand shares.
"""

from bot.core.errors import Refusal
from bot.core.text import escape
from bot.referee.match import Desk, Match

CHECKSUMS = 9973


def _checksum(user: int) -> int:
    """It is negative, so that it is never taken for an id."""
    return -1 - user % CHECKSUMS


def side_played(desk: Desk, user: int) -> str | None:
    """The side whose secrets a person has seen, whether or not they have been forgotten since."""
    return desk.sides_played.get(user) or desk.sides_played.get(_checksum(user))


def replace_id(desk: Desk, user: int) -> None:
    side = desk.sides_played.pop(user, None)
    if side and desk.phase == "playing":
        desk.sides_played[_checksum(user)] = side


def check(match: Match) -> None:
    """Run after every action, so that it covers every way of getting a seat or becoming the GM."""
    desk = match.desk
    if desk.phase == "over":
        desk.sides_played = {user: side for user, side in desk.sides_played.items() if user > 0}
    if side := side_played(desk, desk.gm):
        desk.sides_played[desk.gm] = side
    for seat in desk.seats:
        side = desk.sides_played.get(_checksum(seat.user)) if seat.user else None
        if side and seat.user != desk.gm and not match.standing.allied(side, seat.side):
            raise Refusal(f"{seat.holder} has seen the sealed orders of {escape(side)}, and cannot play its enemy.")
