"""The GM gives seats and units to players and to the computer. `reseating.py` asks first where that removes anyone."""

from bot.core.errors import Refusal
from bot.core.game import Unit
from bot.core.text import escape, listed
from bot.referee.action_context import ActionContext
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import flow
from bot.referee.seating import fleet_owners
from bot.referee.seating.seats import (
    add_seat,
    announce_change,
    ask_as_newcomer,
    commanded,
    require_no_enemy_seat,
    seats_changed,
    take_seat,
)


def assign(context: ActionContext, gm: int, player: int, side: str | None, units: str | None) -> None:
    """Give a player some units or, with none named, a whole side."""
    match = context.match
    match.require_gm(gm)
    match.require_open()
    _give(context, player, side, units)


def _give(context: ActionContext, player: int | None, side: str | None, units: str | None) -> None:
    """Give some units or a whole side to a player or, with None, to the computer."""
    match = context.match
    named = units_named(match, units)
    sides = {unit.side for unit in named}
    if side:
        sides.add(match.side_named(side))
    if len(sides) != 1:
        raise Refusal("Name one `side` to hand over whole, or some `units` of one side, as in `B1 B2`.")
    side = sides.pop()
    if player:
        require_no_enemy_seat(match, player, side)
        fleet_owners.admit(match, player, side)
    elif all(seat.computer for seat in [match.commander(side, unit.tag) for unit in named] or match.team(side)):
        raise Refusal(f"The computer already has {listed(unit.tag for unit in named) or escape(side)}.")
    if not named:
        take_seat(context, _merge(context, side, player), player)
    else:
        _give_units(context, _seat_for(context, side, player), [unit.tag for unit in named])
    seats_changed(context)


def _seat_for(context: ActionContext, side: str, player: int | None) -> Seat:
    """The seat that a player, or with None the computer, has on a side. They are given one if they have none."""
    team = context.match.team(side)
    for seat in team:
        if seat.user == player and not seat.is_empty:
            return seat
    empty = [seat for seat in team if seat.is_empty]
    seat = empty[0] if player and empty else add_seat(context.match, side)
    take_seat(context, seat, player)
    return seat


def _give_units(context: ActionContext, seat: Seat, tags: list[str]) -> None:
    """Move units to a seat from its team-mates, and remove any empty seat that is left with none."""
    match = context.match
    if any(match.commander(seat.side, tag) is not seat for tag in tags):
        ask_as_newcomer(context, seat)
    for mate in match.team(seat.side):
        mate.units = [tag for tag in mate.units if tag not in tags]
    seat.units += tags
    announce_change(context, f"{seat.holder.capitalize()} commands {listed(seat.units, 30)}.")
    for spare in [mate for mate in match.team(seat.side) if mate.is_empty and not commanded(match, mate)]:
        match.info.seats.remove(spare)


def hand_over(context: ActionContext, gm: int, seat_id: int, player: int | None) -> None:
    """Answer the offer that follows missed deadlines, with a substitute or, with None, the computer."""
    match = context.match
    match.require_gm(gm)
    match.require_open()
    seat = next((seat for seat in match.info.seats if seat.id == seat_id), None)
    if seat is None or not seat.offered:
        raise Refusal("That seat is no longer missing its deadlines. `/gm replace` changes any seat.")
    _substitute(context, [seat], player)
    flow.close_if_ready(context)


def replace(context: ActionContext, gm: int, player: int | None, side: str | None, substitute: int | None) -> None:
    """Give a player's seats, or a side's empty or only seat, to a substitute or, with None, to the computer."""
    match = context.match
    match.require_gm(gm)
    match.require_open()
    if not (player or side):
        raise Refusal("Name the `player` who is to be replaced, or their `side`.")
    among = match.team(match.side_named(side)) if side else match.info.seats
    if player:
        seats = [seat for seat in among if seat.user == player]
    else:
        seats = [seat for seat in among if seat.is_empty][:1] or among
    if not seats:
        raise Refusal(f"<@{player}> has no seat {'on that side' if side else 'in this game'}.")
    if len(seats) > 1 and not player:
        raise Refusal(f"That side is played by {listed(seat.holder for seat in seats)}. Say which `player`.")
    if len(seats) > 1 and substitute:
        raise Refusal(f"<@{player}> plays {listed(escape(seat.side) for seat in seats)}. Say which `side`.")
    if seats[0].computer and not substitute:
        raise Refusal("The computer already has that seat. Name a `substitute` to take it.")
    _substitute(context, seats, substitute)


def _substitute(context: ActionContext, seats: list[Seat], player: int | None) -> None:
    """Put a player, or with None the computer, in each of these seats."""
    match = context.match
    for seat in seats:
        if player:
            require_no_enemy_seat(match, player, seat.side)
            if any(mate.user == player for mate in match.team(seat.side)):
                side = escape(seat.side)
                raise Refusal(f"<@{player}> already plays {side}. Give them more units with `/game assign`.")
        if seat.user:
            announce_change(context, f"The GM has replaced {seat.holder}.")
        take_seat(context, seat, player)
        fleet_owners.admit(match, player, seat.side)
    seats_changed(context)


def computer(context: ActionContext, gm: int, side: str | None, units: str | None = None) -> None:
    """Give the computer some units, a whole side, or else every empty seat."""
    match = context.match
    match.require_gm(gm)
    match.require_open()
    if side or units:
        _give(context, None, side, units)
        return
    empty = [seat for seat in match.info.seats if seat.is_empty]
    if not empty:
        raise Refusal("No seat is empty. Name the `side` that the computer is to take over.")
    for seat in empty:
        take_seat(context, seat, None)
    seats_changed(context)


def units_named(match: Match, typed: str | None) -> list[Unit]:
    """The units in a list of tags, split by spaces or commas."""
    return [match.game.display.unit(match.public_view(), name) for name in (typed or "").replace(",", " ").split()]


def _merge(context: ActionContext, side: str, player: int | None) -> Seat:
    """Make one seat of a side's, for this player or the computer."""
    match = context.match
    first_seat, *mates = match.team(side)
    for seat in match.team(side):
        if seat.user and seat.user != player:
            announce_change(context, f"The GM has replaced {seat.holder}.")
    match.info.seats = [seat for seat in match.info.seats if seat not in mates]
    return first_seat
