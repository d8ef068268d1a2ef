"""The changes of seat for which a GM who plays needs an opponent's yes."""

from copy import replace

from bot.core.text import escape, listed
from bot.referee import consent
from bot.referee.action_context import ActionContext
from bot.referee.gm_tools import fair_play
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.retention.former_players import side_played
from bot.referee.seating.seats import commanded


def check(before: Match, context: ActionContext) -> None:
    """Ask before the GM takes an opponent's seat or units, or shows an enemy's orders to someone new.

    It runs after each of the GM's actions, so that it covers every command that changes a seat.
    """
    if before.info.phase != "playing" or _holdings(before) == _holdings(context.match):
        return
    after = replace(before, info=context.match.info)  # the new seats in the old position
    losers = [seat for seat in fair_play.enemy_seats(before) if _is_held(before, seat) and _lost(before, after, seat)]
    newcomers = [seat for seat in after.info.seats if _is_new_enemy(before, seat) and not _was_free(before, seat)]
    wishes = [f"take {_lost(before, after, seat)} from {seat.holder}" for seat in losers]
    wishes += [f"seat {seat.holder} on {escape(seat.side)}, with a view of its sealed orders" for seat in newcomers]
    if wishes:
        wish = " and ".join(wishes)
        consent.require(context, "seat", before.info.gm, fair_play.deciders(before, losers), wish, changes=wish)


def _holdings(match: Match) -> list[tuple[int, int | None, list[str]]]:
    return [(seat.id, seat.user, seat.units) for seat in match.info.seats]


def _is_held(match: Match, seat: Seat) -> bool:
    """Whether a seat has a player who is present. A restored game is not theirs until they have agreed to it."""
    return seat.user is not None and not seat.is_absent and seat.user not in match.info.restore_deciders


def _lost(before: Match, after: Match, seat: Seat) -> str:
    """What a seat's player no longer has, in words. It is empty if they have lost nothing."""
    kept = next((each for each in after.team(seat.side) if each.user == seat.user), None)
    if kept is None:
        return f"the seat on {escape(seat.side)}"
    still_commanded = commanded(after, kept)
    return listed(tag for tag in commanded(before, seat) if tag not in still_commanded)


def _is_new_enemy(before: Match, seat: Seat) -> bool:
    """Whether a seat shows an enemy's secrets to someone who had not seen them."""
    if not seat.user or any(old.side == seat.side for old in before.seats_of(seat.user)):
        return False
    return side_played(before.info, seat.user) != seat.side and fair_play.is_enemy(before, seat.side)


def _was_free(before: Match, seat: Seat) -> bool:
    """Whether a seat's new player is a substitute for someone who has gone, and so cannot be asked."""
    old = next((each for each in before.info.seats if each.id == seat.id), None)
    if old is None or old.computer or seat.user == before.info.gm:
        return False
    return not _is_held(before, old)
