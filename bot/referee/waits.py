"""The wait: who is asked, who is ready, and when it opens and closes. No other module changes those lists."""

from collections.abc import Iterable, Sequence

from bot.core.errors import Stale
from bot.core.orders import Decision
from bot.referee import pace
from bot.referee.match import Match, Seat


def check(match: Match, wait: int | None) -> None:
    """Refuse a button or sheet that was made for an earlier wait."""
    if wait is not None and wait != match.desk.wait:
        raise Stale("That was for a step that has closed, so it did nothing.")


def ask(match: Match, decisions: Sequence[Decision]) -> bool:
    """Ask whoever the current stage needs, and say whether there was anyone."""
    papers = match.desk.papers
    seats, stop = pace.whom_to_ask(match, decisions)
    if not seats:
        return False
    papers.stop = stop
    if stop:
        papers.stops_held.append(stop)
    papers.asked = sorted({seat.id for seat in seats})
    papers.broken = [side for side in papers.broken if all(seat.side != side for seat in seats)]
    papers.ask_next = _without(papers.ask_next, seats)
    papers.waits += 1
    papers.called = sorted({*papers.called, *papers.asked})
    return True


def ask_again(match: Match, newcomers: Sequence[Seat] = ()) -> None:
    """After seats have changed hands, the wait follows the units. The computer is never asked."""
    papers = match.desk.papers
    due = pace.also_due(match, newcomers)
    people = [seat for seat in match.desk.seats if not seat.computer]
    papers.asked = [seat.id for seat in people if seat.id in papers.asked or seat in due]
    # A team-mate who takes this activation ends the wait, and the newcomer must still see their lines.
    for seat in newcomers:
        if match.standing.stage.singly and match.pace_of(seat) == "live":
            set_ask_next(match, seat, asked=not seat.computer)


def replay_live(match: Match) -> None:
    """Ask about each step for the rest of the turn. Whoever was asked only about a later one waits for it."""
    papers = match.desk.papers
    asked = papers.asked
    papers.replay, papers.asked = True, []
    ask_again(match)
    papers.asked = papers.asked or asked


def renumber(match: Match) -> None:
    """Start a new wait, which the buttons of the last one cannot answer."""
    match.desk.wait += 1


def clear_answers(match: Match, *, keep_edits: bool = False) -> None:
    """Nobody is ready. With `keep_edits`, whoever had written to their draft still counts as having turned up."""
    match.desk.papers.ready = []
    if not keep_edits:
        match.desk.papers.edited = []


def close(match: Match) -> None:
    match.desk.papers.asked, match.desk.papers.stop = [], None


def excuse(match: Match, seats: Iterable[Seat]) -> None:
    """Stop waiting for these seats."""
    match.desk.papers.asked = _without(match.desk.papers.asked, seats)


def set_ready(match: Match, seat: Seat) -> None:
    seat.misses = 0
    match.desk.papers.ready.append(seat.id)


def clear_ready(match: Match, seat: Seat) -> None:
    match.desk.papers.ready = _without(match.desk.papers.ready, [seat])


def note_edit(match: Match, seat: Seat) -> None:
    """The player has turned up, so a deadline that passes is no miss."""
    if seat.id not in match.desk.papers.edited:
        match.desk.papers.edited.append(seat.id)


def break_plan(match: Match, side: str) -> None:
    """Ask the side at its next activation, whatever its pace."""
    match.desk.papers.broken.append(side)


def set_ask_next(match: Match, seat: Seat, *, asked: bool) -> None:
    """Say whether a live player is asked at their next activation even if they have written a line for it."""
    papers = match.desk.papers
    papers.ask_next = _without(papers.ask_next, [seat])
    if asked:
        papers.ask_next.append(seat.id)


def set_round_by_round(match: Match, seat: Seat, *, wanted: bool) -> None:
    """Say whether the seat is asked at each step of each round, for the rest of this turn's battles."""
    papers = match.desk.papers
    papers.round_by_round = _without(papers.round_by_round, [seat])
    if wanted:
        papers.round_by_round.append(seat.id)


def _without(ids: Sequence[int], seats: Iterable[Seat]) -> list[int]:
    leaving = {seat.id for seat in seats}
    return [each for each in ids if each not in leaving]
