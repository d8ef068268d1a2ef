"""What a GM who has played against a person may do only with an opponent's yes."""

from bot.core.text import escape, listed
from bot.referee import consent
from bot.referee.action_context import ActionContext
from bot.referee.clock.deadlines import MISSES_ALLOWED
from bot.referee.match import Match
from bot.referee.match_info import MatchInfo, Proposal, Seat
from bot.referee.play import flow
from bot.referee.retention.former_players import side_played
from bot.storage.user_ids import ANONYMOUS


def _gm_sides(match: Match) -> set[str]:
    info = match.info
    if info.phase == "lobby":
        return set()
    sides = {seat.side for seat in match.seats_of(info.gm)}
    if played := gm_side(info):
        sides.add(played)
    return sides


def _is_enemy(match: Match, side: str) -> bool:
    return any(not match.status.allied(side, own) for own in _gm_sides(match))


def opponents(match: Match) -> list[int]:
    """The people who play against the GM or, if none is left, those who did."""
    seated = [(seat.user, seat.side) for seat in match.info.seats if seat.user]
    former = [(user, side) for user, side in match.info.sides_played.items() if user > ANONYMOUS]
    for people in (seated, former):
        if found := {user for user, side in people if user != match.info.gm and _is_enemy(match, side)}:
            return sorted(found)
    return []


def require_yes(context: ActionContext, action: str, wish: str, **arguments: str | int | None) -> None:
    """`wish` follows the words "asks to"."""
    gm = context.match.info.gm
    consent.require(context, action, gm, opponents(context.match), _question(gm, wish), **arguments)


def _question(gm: int, wish: str) -> str:
    return f"The GM, <@{gm}>, asks to {wish}."


def gm_side(info: MatchInfo) -> str | None:
    """A GM who has not played stands in for the last one who did, since they may be a friend or a second account."""
    return side_played(info, info.gm) or info.gm_side


def check(before: Match, context: ActionContext, user: int | None) -> None:
    """Run after every action, so that it covers every way of getting a seat, changing the GM or rolling dice."""
    context.match.info.gm_side = gm_side(before.info)
    if user == before.info.gm and before.info.phase == "playing":
        _check_seats(before, context)
    if before.info.restore_deciders:
        _check_restored(before, context)


def _check_seats(before: Match, context: ActionContext) -> None:
    """A seat shows its side's secrets, so filling an enemy's is a peek."""
    seats = [seat for seat in context.match.info.seats if _is_new_to_enemy(before, seat)]
    if seats := [seat for seat in seats if not _fills_vacancy(before, seat)]:
        seating = listed(f"{seat.holder} on {escape(seat.side)}" for seat in seats)
        gm, wish = before.info.gm, f"seat {seating}, with a view of that side's sealed orders"
        consent.require(context, "seat", gm, opponents(before), _question(gm, wish), seating=seating)


def _is_new_to_enemy(before: Match, seat: Seat) -> bool:
    if not seat.user or any(old.side == seat.side for old in before.seats_of(seat.user)):
        return False
    return side_played(before.info, seat.user) != seat.side and _is_enemy(before, seat.side)


def _fills_vacancy(before: Match, seat: Seat) -> bool:
    """A player who has gone cannot say yes to their own substitute."""
    old = next((each for each in before.info.seats if each.id == seat.id), None)
    if old is None or seat.user == before.info.gm:
        return False
    return old.is_empty or old.misses >= MISSES_ALLOWED or old.user in before.info.restore_deciders


def hold_restored(context: ActionContext) -> None:
    """A restored game has new dice, so it stands still until an opponent of its GM says yes."""
    match = context.match
    match.info.restore_deciders = _still_playing(match, opponents(match))
    if match.info.restore_deciders:
        consent.post_request(context, _resume_request(match))


def _still_playing(match: Match, users: list[int]) -> list[int]:
    """Nobody, in a game that is over: the rewind that brings it back needs a yes of its own."""
    return [user for user in users if match.seats_of(user) and match.info.phase == "playing"]


def _resume_request(match: Match) -> consent.NeedsYes:
    info = match.info
    proposal = Proposal(
        action="resume", asker=info.gm, arguments={}, deciders=info.restore_deciders, wait=info.wait_number
    )
    wish = "go on from a backup, with new dice. Until then no step can close, and the clock is stopped"
    return consent.NeedsYes(proposal, _question(info.gm, wish))


def _check_restored(before: Match, context: ActionContext) -> None:
    match, info = context.match, context.match.info
    if not info.restore_deciders:
        return
    info.restore_deciders = _still_playing(match, info.restore_deciders)
    goes_on = info.restore_deciders and (context.state_changed or match.deadline)
    if goes_on or context.rolls:
        raise _resume_request(before)
    if not info.restore_deciders:
        flow.restart_clock(context)


def resume(context: ActionContext) -> None:
    """Only a yes runs this."""
    context.match.info.restore_deciders = []
    flow.restart_clock(context)
    context.announcements.append("▶️ The restored game can go on.")
