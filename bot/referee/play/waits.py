"""The wait: who is asked, who is ready, and when it opens and closes. No other module changes those lists."""

from collections.abc import Iterable, Sequence

from bot.core.errors import Stale
from bot.core.orders import Decision
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import pace


def check(match: Match, wait: int | None) -> None:
    """Refuse a button or form that was made for an earlier wait."""
    if wait is not None and wait != match.info.wait_number:
        raise Stale("That was for a step that has closed, so it did nothing.")


def ask(match: Match, decisions: Sequence[Decision]) -> bool:
    """Ask whoever the current stage needs, and say whether there was anyone."""
    seats, stop = pace.whom_to_ask(match, decisions)
    if not seats:
        return False
    match.wait.stop = stop
    if stop:
        match.wait.stops_held.append(stop)
    match.wait.asked = sorted({seat.id for seat in seats})
    match.wait.broken_plans = [side for side in match.wait.broken_plans if all(seat.side != side for seat in seats)]
    match.wait.ask_next = _without(match.wait.ask_next, seats)
    match.wait.count += 1
    match.wait.asked_this_turn = sorted({*match.wait.asked_this_turn, *match.wait.asked})
    choosing = dict.fromkeys(decision.side for decision in decisions if not decision.forced)
    match.wait.computer_sides = [side for side in choosing if _is_computers(match, side)]
    return True


def _is_computers(match: Match, side: str) -> bool:
    return all(seat.computer for seat in match.team(side))


def leave_to_computer(match: Match, *, alone: bool) -> None:
    """Say whether the computer closes this wait by itself, as it does after each turn of a game with no person."""
    match.wait.computer_alone = alone


def hand_in(match: Match, lines: dict[str, list[str]]) -> None:
    """Keep the computer's lines, for those of its sides that are still its own."""
    match.wait.computer_sides = [side for side in match.wait.computer_sides if side in lines]
    match.wait.computer_lines = {side: lines[side] for side in match.wait.computer_sides}


def ask_again(match: Match, newcomers: Sequence[Seat] = ()) -> None:
    """After seats have changed hands, the wait follows the units."""
    due = pace.also_due(match, newcomers)
    people = [seat for seat in match.info.seats if not seat.computer]
    match.wait.computer_sides = [side for side in match.wait.computer_sides if _is_computers(match, side)]
    match.wait.computer_lines = {}
    match.wait.asked = [seat.id for seat in people if seat.id in match.wait.asked or seat in due]
    # A team-mate who takes this activation ends the wait, and the newcomer must still see their lines.
    for seat in newcomers:
        if match.status.stage.alternating and match.pace_of(seat) == "live":
            set_ask_next(match, seat, asked=not seat.computer)


def replay_live(match: Match) -> None:
    """Ask about each step for the rest of the turn. Whoever was asked only about a later one waits for it."""
    asked = match.wait.asked
    match.wait.replay_live, match.wait.asked = True, []
    ask_again(match)
    match.wait.asked = match.wait.asked or asked


def renumber(match: Match) -> None:
    """Start a new wait, which the buttons of the last one cannot answer."""
    match.info.wait_number += 1
    match.wait.computer_lines = {}


def clear_answers(match: Match, *, keep_edits: bool = False) -> None:
    """Make nobody ready. With `keep_edits`, whoever had written to their draft still counts as having turned up."""
    match.wait.ready = []
    if not keep_edits:
        match.wait.edited = []


def close(match: Match) -> None:
    match.wait.asked, match.wait.stop = [], None
    match.wait.computer_sides, match.wait.computer_lines, match.wait.computer_alone = [], {}, False


def excuse(match: Match, seats: Iterable[Seat]) -> None:
    """Stop waiting for these seats."""
    match.wait.asked = _without(match.wait.asked, seats)


def set_ready(match: Match, seat: Seat) -> None:
    seat.misses, seat.offered = 0, False
    match.wait.ready.append(seat.id)


def clear_ready(match: Match, seat: Seat) -> None:
    match.wait.ready = _without(match.wait.ready, [seat])


def note_edit(match: Match, seat: Seat) -> None:
    """Record that the player has turned up, so that a deadline which passes is no miss."""
    seat.misses = 0
    if seat.id not in match.wait.edited:
        match.wait.edited.append(seat.id)


def break_plan(match: Match, side: str) -> None:
    """Ask the side at its next activation, whatever its pace."""
    match.wait.broken_plans.append(side)


def set_ask_next(match: Match, seat: Seat, *, asked: bool) -> None:
    """Say whether a live player is asked at their next activation even if they have written a line for it."""
    match.wait.ask_next = _without(match.wait.ask_next, [seat])
    if asked:
        match.wait.ask_next.append(seat.id)


def set_round_by_round(match: Match, seat: Seat, *, wanted: bool) -> None:
    """Say whether the seat is asked at each step of each round, for the rest of this turn's battles."""
    match.wait.round_by_round = _without(match.wait.round_by_round, [seat])
    if wanted:
        match.wait.round_by_round.append(seat.id)


def _without(ids: Sequence[int], seats: Iterable[Seat]) -> list[int]:
    leaving = {seat.id for seat in seats}
    return [each for each in ids if each not in leaving]
