"""What players do with their turn: send lines, press Ready, set their pace, concede."""

from bot.core.errors import Refusal, Stale, Unconfirmed
from bot.core.orders import Command
from bot.core.text import code, escape
from bot.referee import flow
from bot.referee.board import whereabouts
from bot.referee.drafting.agenda import agenda, items_for
from bot.referee.drafting.drafts import Draft
from bot.referee.drafting.writing import Receipt, write
from bot.referee.match import Match, Pace, Seat
from bot.referee.sitting import Sitting


def check_wait(match: Match, wait: int | None) -> None:
    if wait is not None and wait != match.desk.wait:
        raise Stale("That was for a step that has closed, so it did nothing.")


def send(sitting: Sitting, user: int, text: str, command: Command | None, wait: int | None = None) -> Receipt:
    match = sitting.match
    check_wait(match, wait)
    match.require_playing()
    receipt = write(match, match.require_seats(user), text, command)
    if not receipt.kept:
        why = "\n".join(receipt.remarks)
        raise Unconfirmed(why, "; ".join(receipt.instead)) if receipt.instead else Refusal(why)
    stage, order = receipt.kept[0]
    if command == "activate" and stage is match.standing.stage and order.unit:
        side = match.game.unit(match.view(), order.unit).side
        seat = match.commander(side, order.unit)
        draft = Draft(match, side, stage)
        if match.pace_of(seat) == "live" and receipt.refusals:
            receipt.warnings.append("Nothing has fired. Ready fires the first line of your draft.")
        elif match.pace_of(seat) == "live" and order in draft.written():
            # At live pace it fires at once. Any further lines stay as the start of a battle plan.
            sent = [each for _, each in receipt.kept if each in draft.written()]
            draft.store([*sent, *(line for line in draft.written() if line not in sent)])
            _submit(sitting, [seat])
    return receipt


def activate_first(sitting: Sitting, user: int, stage: str, unit: str, wait: int) -> None:
    """Move a unit's line, or its suggestion, to the head of the battle plan."""
    match = sitting.match
    check_wait(match, wait)
    match.require_playing()
    for item in items_for(match, user):
        line = (
            next((line for line in item.lines if line.order.unit == unit), None) if item.stage.name == stage else None
        )
        if line and unit in item.units:
            item.draft.store([match.read(line.text), *(order for order in item.draft.written() if order.unit != unit)])
            match.desk.papers.edited.append(item.seat.id)
            return
    raise Refusal("That unit has nothing to activate.")


def ready(sitting: Sitting, user: int, wait: int | None = None) -> None:
    match = sitting.match
    check_wait(match, wait)
    match.require_playing()
    seats = [seat for seat in match.require_seats(user) if seat in match.awaited]
    if not seats:
        raise Stale(f"You owe nothing now. {whereabouts(match)}")
    _submit(sitting, seats)


def take_back(sitting: Sitting, user: int, wait: int | None = None) -> None:
    match, papers = sitting.match, sitting.match.desk.papers
    check_wait(match, wait)
    match.require_playing()
    seats = [seat.id for seat in match.require_seats(user) if match.is_ready(seat)]
    if not seats:
        raise Stale("You have no Ready to take back. Once a step has closed, only the GM can rewind it.")
    papers.ready = [seat for seat in papers.ready if seat not in seats]
    papers.edited += [seat for seat in seats if seat not in papers.edited]  # they were here, so it is no miss


def _submit(sitting: Sitting, seats: list[Seat]) -> None:
    match, papers = sitting.match, sitting.match.desk.papers
    for seat in seats:
        seat.misses = 0
        papers.ready.append(seat.id)
        if match.standing.stage.singly and match.pace_of(seat) == "live" and len(match.team(seat.side)) > 1:
            _activate_for_team(match, seat)
    flow.close_if_ready(sitting)


def _activate_for_team(match: Match, seat: Seat) -> None:
    """Of several live players on one side, the first to answer takes the activation."""
    item = next(agenda(match, seat, [match.standing.stage]))
    if chosen := next((order for order in item.orders if order.unit in item.units), None):
        item.draft.store([chosen, *(line for line in item.draft.written() if line.unit != chosen.unit)])
    match.desk.papers.ready += [mate.id for mate in match.team(seat.side) if match.pace_of(mate) == "live"]


def set_pace(sitting: Sitting, user: int, pace: Pace) -> None:
    sitting.match.require_open()
    for seat in sitting.match.require_seats(user):
        seat.pace = pace


def conceding_seat(match: Match, user: int, side: str | None) -> Seat:
    match.require_playing()
    seats = [seat for seat in match.require_seats(user) if side is None or seat.side == match.side_named(side)]
    if len(seats) != 1:
        sides = " or ".join(code(f"side:{seat.side}") for seat in match.seats_of(user))
        raise Refusal(f"Say which of your sides concedes: {sides}.")
    seat = seats[0]
    if (captain := match.team(seat.side)[0]) is not seat:
        raise Refusal(f"Only {escape(seat.side)}'s first player, {captain.holder}, can concede for it.")
    return seat


def concede(sitting: Sitting, user: int, side: str | None, wait: int | None = None) -> str:
    match = sitting.match
    check_wait(match, wait)
    seat = conceding_seat(match, user, side)
    sitting.begin_play()
    sitting.log_happenings(match.game.concede(match.state, seat.side))
    papers = match.desk.papers
    papers.asked = [each for each in papers.asked if all(mate.id != each for mate in match.team(seat.side))]
    if match.standing.over:
        flow.finish(sitting)
    elif match.awaited:
        # The others keep their Ready, but a rewind must still be able to undo this.
        match.desk.wait += 1
    else:
        flow.close_wait(sitting)
    return seat.side
