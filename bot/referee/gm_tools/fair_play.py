"""What a GM who has played against a person may do only with an opponent's yes."""

from bot.core.text import escape, listed
from bot.referee import consent, flow
from bot.referee.clock.deadlines import MISSES_ALLOWED
from bot.referee.match import Desk, Match, Proposal, Seat
from bot.referee.retention.former_players import side_played
from bot.referee.sitting import Sitting
from bot.storage.user_ids import ANONYMOUS


def _gm_sides(match: Match) -> set[str]:
    desk = match.desk
    if desk.phase == "lobby":
        return set()
    sides = {seat.side for seat in match.seats_of(desk.gm)}
    if played := gm_side(desk):
        sides.add(played)
    return sides


def _is_enemy(match: Match, side: str) -> bool:
    return any(not match.standing.allied(side, own) for own in _gm_sides(match))


def opponents(match: Match) -> list[int]:
    """The people who play against the GM or, if none is left, those who did."""
    seated = [(seat.user, seat.side) for seat in match.desk.seats if seat.user]
    former = [(user, side) for user, side in match.desk.sides_played.items() if user > ANONYMOUS]
    for people in (seated, former):
        if found := {user for user, side in people if user != match.desk.gm and _is_enemy(match, side)}:
            return sorted(found)
    return []


def require_yes(sitting: Sitting, action: str, wish: str, **arguments: str | int | None) -> None:
    """`wish` follows the words "asks to"."""
    gm = sitting.match.desk.gm
    consent.require(sitting, action, gm, opponents(sitting.match), _question(gm, wish), **arguments)


def _question(gm: int, wish: str) -> str:
    return f"The GM, <@{gm}>, asks to {wish}."


def gm_side(desk: Desk) -> str | None:
    """A GM who has not played stands in for the last one who did, since they may be a friend or a second account."""
    return side_played(desk, desk.gm) or desk.gm_side


def check(before: Match, sitting: Sitting, user: int | None) -> None:
    """Run after every action, so that it covers every way of getting a seat, changing the GM or rolling dice."""
    sitting.match.desk.gm_side = gm_side(before.desk)
    if user == before.desk.gm and before.desk.phase == "playing":
        _check_seats(before, sitting)
    if before.desk.restore_deciders:
        _check_restored(before, sitting)


def _check_seats(before: Match, sitting: Sitting) -> None:
    """A seat shows its side's secrets, so filling an enemy's is a peek."""
    seats = [seat for seat in sitting.match.desk.seats if _is_new_to_enemy(before, seat)]
    if seats := [seat for seat in seats if not _fills_vacancy(before, seat)]:
        seating = listed(f"{seat.holder} on {escape(seat.side)}" for seat in seats)
        gm, wish = before.desk.gm, f"seat {seating}, with a view of that side's sealed orders"
        consent.require(sitting, "seat", gm, opponents(before), _question(gm, wish), seating=seating)


def _is_new_to_enemy(before: Match, seat: Seat) -> bool:
    if not seat.user or any(old.side == seat.side for old in before.seats_of(seat.user)):
        return False
    return side_played(before.desk, seat.user) != seat.side and _is_enemy(before, seat.side)


def _fills_vacancy(before: Match, seat: Seat) -> bool:
    """A player who has gone cannot say yes to their own substitute."""
    old = next((each for each in before.desk.seats if each.id == seat.id), None)
    if old is None or seat.user == before.desk.gm:
        return False
    return old.is_empty or old.misses >= MISSES_ALLOWED or old.user in before.desk.restore_deciders


def hold_restored(sitting: Sitting) -> None:
    """A restored game has new dice, so it stands still until an opponent of its GM says yes."""
    match = sitting.match
    match.desk.restore_deciders = _still_playing(match, opponents(match))
    if match.desk.restore_deciders:
        consent.post_request(sitting, _resume_request(match))


def _still_playing(match: Match, users: list[int]) -> list[int]:
    """Nobody, in a game that is over: the rewind that brings it back needs a yes of its own."""
    return [user for user in users if match.seats_of(user) and match.desk.phase == "playing"]


def _resume_request(match: Match) -> consent.NeedsYes:
    desk = match.desk
    proposal = Proposal(action="resume", asker=desk.gm, arguments={}, deciders=desk.restore_deciders, wait=desk.wait)
    wish = "go on from a backup, with new dice. Until then no step can close, and the clock is stopped"
    return consent.NeedsYes(proposal, _question(desk.gm, wish))


def _check_restored(before: Match, sitting: Sitting) -> None:
    match, desk = sitting.match, sitting.match.desk
    if not desk.restore_deciders:
        return
    desk.restore_deciders = _still_playing(match, desk.restore_deciders)
    goes_on = desk.restore_deciders and (sitting.state_changed or match.deadline)
    if goes_on or sitting.rolls:
        raise _resume_request(before)
    if not desk.restore_deciders:
        flow.restart_clock(sitting)


def resume(sitting: Sitting) -> None:
    """Only a yes runs this."""
    sitting.match.desk.restore_deciders = []
    flow.restart_clock(sitting)
    sitting.notices.append("▶️ The restored game can go on.")
