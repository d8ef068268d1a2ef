"""Who is asked. The rules always run in full; pace decides only which questions reach a person."""

from collections.abc import Sequence

from bot.core.orders import Decision
from bot.referee.drafting.battle_plan import draft_for
from bot.referee.drafting.stage_drafts import StageDraft
from bot.referee.match import Match
from bot.referee.match_info import Seat


def whom_to_ask(match: Match, decisions: Sequence[Decision]) -> tuple[list[Seat], str | None]:
    """The seats that the current stage must wait for, and the stop that is being held, if one is."""
    if all(seat.computer for seat in match.info.seats):
        return [], None
    stage = match.status.stage
    owing = _owing(match, decisions)
    at_once = [seat for seat in owing if _is_prompt(match, seat) or _has_broken(match, seat)]
    attending = []
    if stage.starts_stop and stage.stop not in match.wait.stops_held:
        attending = [seat for seat in match.info.seats if _attends(match, seat)]
    # An express player has no other chance, so is asked here even if their choices all come later.
    last_chance = (seat for seat in attending if match.pace_of(seat) == "express" and _owes_later(match, seat))
    if not at_once and not any(seat in owing for seat in attending) and not any(last_chance):
        return [], None
    # Those at standard pace are all asked together, and with any live player, so that they share one wait.
    asked = [*at_once, *(seat for seat in attending if seat in owing or _owes_later(match, seat))]
    return asked, stage.stop if attending else None


def also_due(match: Match, newcomers: Sequence[Seat]) -> list[Seat]:
    """The seats that should be in a wait that is already open, going by who commands what now."""
    at_a_stop = bool(match.wait.stop)
    owing = [
        seat
        for seat in _owing(match, match.game.rules.decisions(match.state))
        if seat in newcomers or _is_prompt(match, seat) or (at_a_stop and _attends(match, seat))
    ]
    unseen = [seat for seat in newcomers if _has_lines(match, seat) or (at_a_stop and _owes_later(match, seat))]
    return [*owing, *unseen]


def _has_lines(match: Match, seat: Seat) -> bool:
    """Whether anything is written or accepted for the seat's units, for the rest of this turn."""
    stored = [match.drafts.lines.get(seat.side, {}), match.drafts.accepted.get(seat.side, {})]
    lines = (line for stage in match.stages_left for by_stage in stored for line in by_stage.get(stage.name, ()))
    return any(match.commander(seat.side, line.partition(" ")[0]) is seat for line in lines)


def _is_prompt(match: Match, seat: Seat) -> bool:
    """Whether the seat is asked about the current stage without waiting for a stop."""
    return match.pace_of(seat) == "live" or (match.pace_of(seat) == "standard" and match.status.stage.each_time)


def _has_broken(match: Match, seat: Seat) -> bool:
    return match.status.stage.alternating and seat.side in match.wait.broken_plans


def _attends(match: Match, seat: Seat) -> bool:
    pace = match.pace_of(seat)
    return not seat.computer and (pace == "standard" or (pace == "express" and match.status.stage.at_every_pace))


def _lines_are_only_drafts(match: Match, seat: Seat) -> bool:
    """Whether the seat is asked even about what it has written ahead."""
    stepping = match.status.stage.alternating and seat.id in match.wait.ask_next
    return match.wait.replay_live or stepping or _has_broken(match, seat) or match.is_round_by_round(seat)


def _owing(match: Match, decisions: Sequence[Decision]) -> list[Seat]:
    """The people with a real choice that they have not answered by writing ahead."""
    owing: dict[int, Seat] = {}
    for side in dict.fromkeys(decision.side for decision in decisions):
        real = [decision for decision in decisions if decision.side == side and not decision.forced]
        if not real or all(seat.computer for seat in match.team(side)):
            continue
        unanswered = set(draft_for(match, side, match.status.stage).unanswered(real))
        for decision in real:
            seat = match.commander(side, decision.unit)
            if not seat.computer and (decision.unit in unanswered or _lines_are_only_drafts(match, seat)):
                owing[seat.id] = seat
    return list(owing.values())


def _owes_later(match: Match, seat: Seat) -> bool:
    """Whether the rest of this stop holds a choice for which the seat has written nothing."""
    for stage in match.stages_left:
        if stage.stop == match.status.stage.stop:
            draft = draft_for(match, seat.side, stage)
            if set(StageDraft(seat, draft).units) - {order.unit for order in draft.written()}:
                return True
    return False
