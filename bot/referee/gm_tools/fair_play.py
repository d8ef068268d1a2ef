"""The rule for a GM who has played against a person, and whose yes it needs.

An opponent must agree to whatever shows sealed orders, draws new dice, takes a seat from an opponent, or runs a draft
that an opponent has had no fair chance to change. A player who is absent is not asked.
"""

from collections.abc import Sequence

from bot.core.errors import Refusal
from bot.core.text import escape, listed
from bot.referee import consent
from bot.referee.action_context import ActionContext
from bot.referee.match import Match
from bot.referee.match_info import Argument, MatchInfo, Seat
from bot.referee.retention.former_players import side_played
from bot.storage.user_ids import ANONYMOUS


def gm_side(info: MatchInfo) -> str | None:
    """The side that the GM has played, or else the last GM's, since the new one may be their second account."""
    return side_played(info, info.gm) or info.gm_side


def is_enemy(match: Match, side: str) -> bool:
    """Whether the GM plays, or has played, against a side."""
    if match.info.phase == "lobby":
        return False
    own_sides = {seat.side for seat in match.seats_of(match.info.gm)}
    if played := gm_side(match.info):
        own_sides.add(played)
    return any(not match.status.allied(side, own) for own in own_sides)


def enemy_seats(match: Match) -> list[Seat]:
    """The seats against the GM that another person holds, or has left empty."""
    others = [seat for seat in match.info.seats if not seat.computer and seat.user != match.info.gm]
    return [seat for seat in others if is_enemy(match, seat.side)]


def all_opponents(match: Match) -> dict[int, str]:
    """Everyone who plays or has played against the GM, with their side."""
    sides = match.info.sides_played | {seat.user: seat.side for seat in match.info.seats if seat.user}
    others = {user: side for user, side in sides.items() if user > ANONYMOUS and user != match.info.gm}
    return {user: side for user, side in others.items() if is_enemy(match, side)}


def deciders(match: Match, affected: Sequence[Seat] = ()) -> list[int]:
    """Who can say yes: the players of the `affected` seats, or else any opponent, or else a former one."""
    present = [seat for seat in enemy_seats(match) if not seat.is_absent]
    for seats in (affected, present):
        if users := [seat.user for seat in seats if seat.user]:
            return users
    absent = _absent_sides(match)
    former = [user for user, side in all_opponents(match).items() if side not in absent and not match.seats_of(user)]
    if present and not former:
        raise Refusal(_nobody_to_ask(match, present))
    return former


def _nobody_to_ask(match: Match, empty: Sequence[Seat]) -> str:
    sides = listed(dict.fromkeys(escape(seat.side) for seat in empty))
    text = f"That needs an opponent's yes, and the player of {sides} has gone."
    if match.info.phase == "playing":
        text += " Fill the seat with `/gm replace`, or wait until it has missed two deadlines."
    return text


def require_yes(
    context: ActionContext, action: str, wish: str, affected: Sequence[Seat] = (), /, **arguments: Argument
) -> None:
    """Use up an opponent's yes, or ask for one. It does nothing for a GM who has no opponent."""
    match = context.match
    consent.require(context, action, match.info.gm, deciders(match, affected), wish, **arguments)


def remember(before: Match, match: Match) -> None:
    """After an action, keep what a change of GM or of seats would otherwise hide."""
    match.info.gm_side = gm_side(before.info)
    match.info.absent_sides = _absent_sides(before)


def _absent_sides(match: Match) -> list[str]:
    """The sides whose players are all absent, or were when the computer took over."""
    absent = []
    for side in dict.fromkeys(seat.side for seat in match.info.seats):
        seats = [seat for seat in match.team(side) if not seat.computer]
        if all(seat.is_absent for seat in seats) and (seats or side in match.info.absent_sides):
            absent.append(side)
    return absent
