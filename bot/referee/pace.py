"""Who is asked. The rules always run in full; pace decides only which questions reach a person."""

from collections.abc import Sequence

from bot.core.orders import Decision
from bot.referee.drafting.agenda import Item
from bot.referee.drafting.drafts import Draft
from bot.referee.match import Match, Seat


def ask(match: Match, decisions: Sequence[Decision]) -> bool:
    """Open a wait if the current stage needs one."""
    papers, stage = match.desk.papers, match.standing.stage
    owing = _owing(match, decisions)
    at_once = [seat for seat in owing if _is_prompt(match, seat) or _has_broken(match, seat)]
    attending = []
    if stage.opens and stage.stop not in papers.stops_held:
        attending = [seat for seat in match.desk.seats if _attends(match, seat)]
    # An express player has no other chance, so is asked here even if their choices all come later.
    last_chance = (seat for seat in attending if match.pace_of(seat) == "express" and _owes_later(match, seat))
    if not at_once and not any(seat in owing for seat in attending) and not any(last_chance):
        return False
    # Those at standard pace are all asked together, and with any live player, so that they share one wait.
    papers.stop = stage.stop if attending else None
    papers.stops_held += [stage.stop] if attending else []
    asked = [*at_once, *(seat for seat in attending if seat in owing or _owes_later(match, seat))]
    papers.asked = sorted({seat.id for seat in asked})
    papers.broken = [side for side in papers.broken if all(seat.side != side for seat in asked)]
    papers.waits += 1
    papers.called = sorted({*papers.called, *papers.asked})
    return True


def ask_again(match: Match, newcomers: Sequence[Seat] = ()) -> None:
    """After seats have changed hands, the wait follows the units. The computer is never asked."""
    papers = match.desk.papers
    owing = _owing(match, match.game.decisions(match.state))

    def is_due(seat: Seat) -> bool:
        return seat in newcomers or _is_prompt(match, seat) or (bool(papers.stop) and _attends(match, seat))

    seats = [seat for seat in match.desk.seats if not seat.computer]
    papers.asked = [seat.id for seat in seats if seat.id in papers.asked or (seat in owing and is_due(seat))]


def _is_prompt(match: Match, seat: Seat) -> bool:
    """Whether the seat is asked about the current stage without waiting for a stop."""
    return match.pace_of(seat) == "live" or (match.pace_of(seat) == "standard" and match.standing.stage.each_time)


def _has_broken(match: Match, seat: Seat) -> bool:
    return match.standing.stage.singly and seat.side in match.desk.papers.broken


def _attends(match: Match, seat: Seat) -> bool:
    pace = match.pace_of(seat)
    return not seat.computer and (pace == "standard" or (pace == "express" and match.standing.stage.at_every_pace))


def _owing(match: Match, decisions: Sequence[Decision]) -> list[Seat]:
    """The people with a real choice that they have not answered by writing ahead."""
    owing: dict[int, Seat] = {}
    for side in dict.fromkeys(decision.side for decision in decisions):
        team = match.team(side)
        if all(seat.computer for seat in team):
            continue
        real = [decision for decision in decisions if decision.side == side and not decision.forced]
        units = [decision.unit for decision in real]
        # In a replay, what was written ahead is only a draft.
        if units and not _has_broken(match, team[0]) and not match.desk.papers.replay:
            units = Draft(match, side, match.standing.stage).unanswered(real)
        owing |= {seat.id: seat for unit in units if not (seat := match.commander(side, unit)).computer}
    return list(owing.values())


def _owes_later(match: Match, seat: Seat) -> bool:
    """Whether the rest of this stop holds a choice for which the seat has written nothing."""
    for stage in match.stages_left:
        if stage.stop == match.standing.stage.stop:
            draft = Draft(match, seat.side, stage)
            if set(Item(seat, draft).units) - {order.unit for order in draft.written()}:
                return True
    return False
