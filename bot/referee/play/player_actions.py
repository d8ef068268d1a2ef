"""What players do with their turn: send lines, press Ready, set their pace, concede."""

from bot.core.copying import copy_state
from bot.core.errors import Refusal, Stale, Unconfirmed
from bot.core.orders import Command
from bot.core.text import code, escape
from bot.referee.action_context import ActionContext
from bot.referee.drafting.battle_plan import BattlePlan
from bot.referee.drafting.stage_drafts import stage_drafts, stage_drafts_of
from bot.referee.drafting.writing import WriteResult, write
from bot.referee.match import Match
from bot.referee.match_info import Pace, Seat
from bot.referee.play import flow, waits
from bot.referee.posts.board import whereabouts
from bot.referee.workers.match_work import require_worker_for


def send(context: ActionContext, user: int, text: str, command: Command | None, wait: int | None = None) -> WriteResult:
    """Take a player's lines. Only a panel's menus and buttons name a `wait`."""
    match = context.match
    waits.check(match, wait)
    match.require_playing()
    require_worker_for(text)
    result = write(match, match.require_seats(user), text, command, on_panel=wait is not None)
    if not result.kept:
        why = "\n".join(result.remarks)
        raise Unconfirmed(why, "; ".join(result.alternatives)) if result.alternatives else Refusal(why)
    stage, order = result.kept[0]
    if command == "activate" and stage is match.status.stage and order.unit:
        side = match.game.display.unit(match.view(match.viewer(user)), order.unit).side
        seat = match.commander(side, order.unit)
        plan = BattlePlan(match, side, stage)
        if match.pace_of(seat) == "live" and result.refusals:
            result.warnings.append("Nothing has fired. Ready fires the first line of your draft.")
        elif match.pace_of(seat) == "live" and order in plan.written():
            # At live pace it fires at once. Any further lines are the start of a battle plan.
            sent = [each.unit for _, each in result.kept if each.unit and each in plan.written()]
            if stage.alternating:
                plan.place(sent)
            _submit(context, [seat], one_activation=len(sent) == 1)
    return result


def activate_first(context: ActionContext, user: int, stage: str, unit: str, wait: int) -> None:
    """Move a unit to the head of the battle plan."""
    match = context.match
    waits.check(match, wait)
    match.require_playing()
    for stage_draft in stage_drafts_of(match, user):
        if (
            stage_draft.stage.name == stage
            and isinstance(stage_draft.draft, BattlePlan)
            and unit in stage_draft.listed_units()
        ):
            stage_draft.draft.place(
                [unit, *stage_draft.draft.placed(), *(line.order.unit for line in stage_draft.lines)]
            )
            waits.note_edit(match, stage_draft.seat)
            return
    raise Refusal("That unit has nothing to activate.")


def choose_rounds(context: ActionContext, user: int, wait: int, *, round_by_round: bool) -> None:
    """Have the player asked at each step of each round of this turn's battles, or no longer."""
    match = context.match
    waits.check(match, wait)
    match.require_playing()
    for seat in match.require_seats(user):
        if match.asked_about(seat):
            waits.set_round_by_round(match, seat, wanted=round_by_round)
            waits.note_edit(match, seat)
            # A Ready was for what the panel showed then.
            waits.clear_ready(match, seat)


def ready(context: ActionContext, user: int, wait: int | None = None) -> None:
    match = context.match
    waits.check(match, wait)
    match.require_playing()
    seats = [seat for seat in match.require_seats(user) if seat in match.awaited]
    if not seats:
        raise Stale(f"You owe nothing now. {whereabouts(match)}")
    _submit(context, seats, one_activation=True)


def take_back(context: ActionContext, user: int, wait: int | None = None) -> None:
    match = context.match
    waits.check(match, wait)
    match.require_playing()
    seats = [seat for seat in match.require_seats(user) if match.is_ready(seat)]
    if not seats:
        raise Stale("You have no Ready to take back. Once a step has closed, only the GM can rewind it.")
    for seat in seats:
        waits.clear_ready(match, seat)
        waits.note_edit(match, seat)


def _submit(context: ActionContext, seats: list[Seat], *, one_activation: bool) -> None:
    """With `one_activation`, a live player is asked about their next one even if they have a line for it."""
    match = context.match
    for seat in seats:
        waits.set_ready(match, seat)
        if match.status.stage.alternating and match.pace_of(seat) == "live":
            waits.set_ask_next(match, seat, asked=one_activation)
            _activate_for_team(match, seat)
    flow.close_if_ready(context)


def _activate_for_team(match: Match, seat: Seat) -> None:
    """Of several live players on one side, the first to answer takes the activation."""
    mates = [mate for mate in match.team(seat.side) if mate is not seat]
    if not mates:
        return
    stage_draft = next(stage_drafts(match, seat, [match.status.stage]))
    if stage_draft.side_units and all(match.commander(seat.side, unit) is not seat for unit in stage_draft.side_units):
        return
    chosen = next(
        (line for line in stage_draft.own_lines if not line.fault and line.order.unit in stage_draft.side_units), None
    )
    if chosen:
        BattlePlan(match, seat.side, stage_draft.stage).place([chosen.order.unit])
    waits.excuse(match, [mate for mate in mates if match.pace_of(mate) == "live"])


def set_pace(context: ActionContext, user: int, pace: Pace) -> None:
    context.match.require_open()
    for seat in context.match.require_seats(user):
        seat.pace = pace


def conceding_seat(match: Match, user: int, side: str | None) -> Seat:
    match.require_playing()
    seats = [seat for seat in match.require_seats(user) if side is None or seat.side == match.side_named(side)]
    if len(seats) != 1:
        sides = " or ".join(code(f"side:{seat.side}") for seat in match.seats_of(user))
        raise Refusal(f"Say which of your sides concedes: {sides}.")
    seat = seats[0]
    first = next(mate for mate in match.team(seat.side) if mate.user)
    if first is not seat:
        raise Refusal(f"Only {escape(seat.side)}'s first player, {first.holder}, can concede for it.")
    return seat


def side_to_concede(match: Match, user: int, side: str | None) -> str:
    """The side to ask the player about. It is conceded in a copy of the game, whose rules may refuse."""
    side = conceding_seat(match, user, side).side
    match.game.rules.concede(copy_state(match.state), side)
    return side


def concede(context: ActionContext, user: int, side: str | None, wait: int | None = None) -> str:
    match = context.match
    waits.check(match, wait)
    seat = conceding_seat(match, user, side)
    context.begin_state_change()
    context.log_events(match.game.rules.concede(match.state, seat.side))
    waits.excuse(match, match.team(seat.side))
    if match.status.over:
        flow.finish(context)
    elif match.awaited:
        # The others keep their Ready, but a rewind must still be able to undo this.
        waits.renumber(match)
    else:
        flow.close_wait(context)
    return seat.side
