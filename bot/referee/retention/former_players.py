"""Keeps a person who has been forgotten from coming back to a game on the enemy's side.

Until the game ends, their side is kept under a short checksum, which about one account in ten thousand shares.
"""

from bot.core.errors import Refusal
from bot.core.text import escape
from bot.referee.match import Match
from bot.referee.match_info import MatchInfo

CHECKSUMS = 9973


def _checksum(user: int) -> int:
    """What stands for a forgotten id. It is negative, so that it is never taken for one."""
    return -1 - user % CHECKSUMS


def side_played(info: MatchInfo, user: int) -> str | None:
    """The side whose secrets a person has seen, whether or not they have been forgotten since."""
    return info.sides_played.get(user) or info.sides_played.get(_checksum(user))


def replace_id(info: MatchInfo, user: int) -> None:
    """Swap a person's id for its checksum in the sides played, or drop it if the game is not in play."""
    side = info.sides_played.pop(user, None)
    if side and info.phase == "playing":
        info.sides_played[_checksum(user)] = side


def check(match: Match) -> None:
    """Refuse an action that seats a forgotten player against their old side. It runs after every action."""
    info = match.info
    if info.phase == "over":
        info.sides_played = {user: side for user, side in info.sides_played.items() if user > 0}
    if side := side_played(info, info.gm):
        info.sides_played[info.gm] = side
    for seat in info.seats:
        side = info.sides_played.get(_checksum(seat.user)) if seat.user else None
        if side and seat.user != info.gm and not match.status.allied(side, seat.side):
            raise Refusal(f"{seat.holder} has seen the sealed orders of {escape(side)}, and cannot play its enemy.")
