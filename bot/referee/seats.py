"""Who sits where. Every change is told to the channel, since a seat is a view of a side's secrets.

Commands that can remove someone come through `reseating.py`, which asks first.
"""

from bot.core.errors import Refusal
from bot.core.game import Unit
from bot.core.text import escape, listed
from bot.referee import consent, flow, waits
from bot.referee.drafting import accepting
from bot.referee.match import Match, Seat
from bot.referee.sitting import Sitting

MOST_PLAYERS = 8  # a side


def join(sitting: Sitting, user: int, side: str | None) -> str:
    match = sitting.match
    match.require_open()
    empty = [seat for seat in match.desk.seats if seat.is_empty]
    if side is None and not empty:
        raise Refusal("Every side has a player. Name a `side` to join it as a team-mate before the game starts.")
    side = match.side_named(side) if side else empty[0].side
    _check_allegiance(match, user, side)
    if any(seat.side == side for seat in match.seats_of(user)):
        raise Refusal(f"You already play {escape(side)}.")
    seat = next((seat for seat in empty if seat.side == side), None)
    if seat is None and (match.desk.phase == "playing" or match.team(side)[0].computer):
        raise Refusal(
            f"{escape(side)} is played by {match.team(side)[0].holder}. The GM can seat you with `/game assign`."
        )
    if seat is None:
        seat = _add_seat(match, side)
        question = f"<@{user}> asks to join **{escape(side)}** as a team-mate."
        consent.require(sitting, "join", user, _may_admit(match, user, side), question, user=user, side=side)
        _tell(sitting, f"<@{user}> has joined **{escape(side)}** as a team-mate.")
    _seat(sitting, seat, user)
    _seats_changed(sitting)
    return side


def _may_admit(match: Match, user: int, side: str) -> list[int]:
    """Whose yes lets someone join a side that is taken. A GM needs none, unless they play its enemy."""
    players = [seat.user for seat in match.team(side) if seat.user]
    if user != match.desk.gm:
        return [*players, match.desk.gm]
    return [] if all(match.standing.allied(side, seat.side) for seat in match.seats_of(user)) else players


def leave(sitting: Sitting, user: int) -> None:
    """Empty a player's seats. In play, each keeps its units and its place in the wait for whoever takes it."""
    match = sitting.match
    match.require_open()
    for seat in match.require_seats(user):
        seat.user, seat.pace, seat.misses = None, None, 0
        text = f"<@{user}> has left **{escape(seat.side)}**."
        if match.desk.phase == "playing":
            text += " The seat is open to `/game join`, and the GM can fill it with `/gm replace`."
        elif any(mate.user for mate in match.team(seat.side)):
            match.desk.seats.remove(seat)
        _tell(sitting, text)


def assign(sitting: Sitting, gm: int, player: int, side: str | None, units: str | None) -> None:
    """Give a player some units or, with none named, a whole side."""
    match = sitting.match
    match.require_gm(gm)
    match.require_open()
    _give(sitting, player, side, units)


def _give(sitting: Sitting, player: int | None, side: str | None, units: str | None) -> None:
    """With no player, to the computer."""
    match = sitting.match
    named = units_named(match, units)
    sides = {unit.side for unit in named} | ({match.side_named(side)} if side else set())
    if len(sides) != 1:
        raise Refusal("Name one `side` to hand over whole, or some `units` of one side, as in `B1 B2`.")
    side = sides.pop()
    if player:
        _check_allegiance(match, player, side)
    if not named:
        _seat(sitting, _merge(sitting, side, player), player)
    else:
        theirs = (seat for seat in match.team(side) if (seat.user, seat.computer) == (player, player is None))
        empty = (seat for seat in match.team(side) if player and seat.is_empty)
        seat = next(theirs, None)
        if seat is None:
            _seat(sitting, seat := next(empty, None) or _add_seat(match, side), player)
        tags = [unit.tag for unit in named]
        if any(match.commander(side, tag) is not seat for tag in tags):
            _ask_afresh(sitting, seat)
        for mate in match.team(side):
            mate.units = [tag for tag in mate.units if tag not in tags] + (tags if mate is seat else [])
        _tell(sitting, f"{seat.holder.capitalize()} commands {listed(seat.units, 30)}.")
        for spare in [mate for mate in match.team(side) if mate.is_empty and not commanded(match, mate)]:
            match.desk.seats.remove(spare)
    _seats_changed(sitting)


def hand_over(sitting: Sitting, gm: int, seat_id: int, player: int | None) -> None:
    """Answer the offer that follows missed deadlines, with a substitute or, with None, the computer."""
    match = sitting.match
    match.require_gm(gm)
    match.require_open()
    seat = next((seat for seat in match.desk.seats if seat.id == seat_id), None)
    if seat is None or not seat.misses:
        raise Refusal("That seat is no longer missing its deadlines. `/gm replace` changes any seat.")
    _substitute(sitting, [seat], player)
    flow.close_if_ready(sitting)


def replace(sitting: Sitting, gm: int, player: int | None, side: str | None, substitute: int | None) -> None:
    """A player's seats, or else a side's empty or only one, go to a substitute or, with None, the computer."""
    match = sitting.match
    match.require_gm(gm)
    match.require_open()
    if not (player or side):
        raise Refusal("Name the `player` who is to be replaced, or their `side`.")
    among = match.team(match.side_named(side)) if side else match.desk.seats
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
    _substitute(sitting, seats, substitute)


def _substitute(sitting: Sitting, seats: list[Seat], player: int | None) -> None:
    match = sitting.match
    for seat in seats:
        if player:
            _check_allegiance(match, player, seat.side)
            if any(mate.user == player for mate in match.team(seat.side)):
                side = escape(seat.side)
                raise Refusal(f"<@{player}> already plays {side}. Give them more units with `/game assign`.")
        if seat.user:
            _tell(sitting, f"The GM has replaced {seat.holder}.")
        _seat(sitting, seat, player)
    _seats_changed(sitting)


def computer(sitting: Sitting, gm: int, side: str | None, units: str | None = None) -> None:
    """The computer takes some units, a whole side, or else every empty seat."""
    match = sitting.match
    match.require_gm(gm)
    match.require_open()
    if side or units:
        _give(sitting, None, side, units)
        return
    empty = [seat for seat in match.desk.seats if seat.is_empty]
    if not empty:
        raise Refusal("No seat is empty. Name the `side` that the computer is to take over.")
    for seat in empty:
        _seat(sitting, seat, None)
    _seats_changed(sitting)


def units_named(match: Match, typed: str | None) -> list[Unit]:
    return [match.game.unit(match.view(), name) for name in (typed or "").replace(",", " ").split()]


def commanded(match: Match, seat: Seat) -> list[str]:
    """The tags of the units that a seat gives orders to."""
    own = (unit.tag for unit in match.game.units(match.view()) if unit.side == seat.side)
    return [tag for tag in own if match.commander(seat.side, tag) is seat]


def _check_allegiance(match: Match, user: int, side: str) -> None:
    """Only the GM may see the secrets of two sides that are not allies."""
    other = next((seat.side for seat in match.seats_of(user)), match.desk.sides_played.get(user, side))
    if user != match.desk.gm and not match.standing.allied(side, other):
        way_out = " They can `/game leave` it first." if match.desk.phase == "lobby" else ""
        raise Refusal(
            f"<@{user}> has a part in {escape(other)}, and only the GM may play two sides that are enemies.{way_out}"
        )


def _add_seat(match: Match, side: str) -> Seat:
    if len(match.team(side)) >= MOST_PLAYERS:
        raise Refusal(f"A side may have up to {MOST_PLAYERS} players.")
    match.desk.seats_added += 1
    seat = Seat(id=len(match.standing.sides) + match.desk.seats_added, side=side)
    match.desk.seats.append(seat)
    return seat


def _merge(sitting: Sitting, side: str, player: int | None) -> Seat:
    """Make one seat of a side's, for this player or the computer."""
    match = sitting.match
    captain, *mates = match.team(side)
    for seat in match.team(side):
        if seat.user and seat.user != player:
            _tell(sitting, f"The GM has replaced {seat.holder}.")
    match.desk.seats = [seat for seat in match.desk.seats if seat not in mates]
    return captain


def _seat(sitting: Sitting, seat: Seat, user: int | None) -> None:
    desk = sitting.match.desk
    seat.user, seat.computer, seat.pace, seat.misses = user, user is None, None, 0
    _ask_afresh(sitting, seat)
    accepting.withdraw(sitting.match, seat, sitting.match.game.stages)
    if user and desk.phase == "playing":
        desk.sides_played[user] = seat.side
    taken = f"**{escape(seat.side)}** is taken by {seat.holder}"
    if desk.phase != "playing":
        sitting.notices.append(f"{taken}.")
    elif user == desk.gm:
        sitting.minute(f"👁️ {taken}, the GM, who now sees its sealed orders and doctrine.", "GMSeated")
    else:
        sitting.minute(f"{taken}.", "Seated")


def _ask_afresh(sitting: Sitting, seat: Seat) -> None:
    """No Ready covers units that have changed hands, or their draft would run unseen."""
    waits.clear_ready(sitting.match, seat)
    sitting.newcomers.append(seat)


def _tell(sitting: Sitting, text: str) -> None:
    """A lobby has no bulletin to carry a notice, so there it is a post of its own."""
    if sitting.match.desk.phase == "playing":
        sitting.notices.append(text)
    else:
        sitting.proclaim(text, "SeatChanged")


def _seats_changed(sitting: Sitting) -> None:
    """It never closes the wait, since somebody must agree to that first."""
    if sitting.match.desk.phase == "playing":
        waits.ask_again(sitting.match, sitting.newcomers)
