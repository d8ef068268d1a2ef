"""Joining, leaving and taking seats. The channel is always told, since a seat shows a side's secrets."""

from bot.core.errors import Refusal
from bot.core.text import escape
from bot.referee import consent
from bot.referee.action_context import ActionContext
from bot.referee.clock import fair_clock
from bot.referee.drafting import accepting
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import waits
from bot.referee.records.gm_acts import GmAct
from bot.referee.seating import fleet_owners

MOST_PLAYERS = 8  # a side


def join(context: ActionContext, user: int, side: str | None) -> str:
    """Seat a person on a side, or else in the first empty seat, and return the side."""
    match = context.match
    match.require_open()
    empty = [seat for seat in match.info.seats if seat.is_empty]
    if side is None and not empty:
        raise Refusal("Every side has a player. Name a `side` to join it as a team-mate before the game starts.")
    side = match.side_named(side) if side else empty[0].side
    require_no_enemy_seat(match, user, side, is_asker=True)
    if any(seat.side == side for seat in match.seats_of(user)):
        raise Refusal(f"You already play {escape(side)}.")
    seat = next((seat for seat in empty if seat.side == side), None)
    if seat is None and (match.info.phase == "playing" or match.team(side)[0].computer):
        raise Refusal(
            f"{escape(side)} is played by {match.team(side)[0].holder}. The GM can seat you with `/game assign`."
        )
    if seat is None:
        seat = add_seat(match, side)
        wish = f"join **{escape(side)}** as a team-mate"
        consent.require(context, "join", user, _may_admit(match, user, side), wish, user=user, side=side)
        fleet_owners.admit(match, user, side)
        announce_change(context, f"<@{user}> has joined **{escape(side)}** as a team-mate.")
    take_seat(context, seat, user)
    seats_changed(context)
    return side


def _may_admit(match: Match, user: int, side: str) -> list[int]:
    """Whose yes lets someone join a side that is taken. A GM needs none, unless they play its enemy."""
    players = [seat.user for seat in match.team(side) if seat.user]
    if user != match.info.gm:
        return [*players, match.info.gm]
    plays_enemy = any(not match.status.allied(side, seat.side) for seat in match.seats_of(user))
    return players if plays_enemy else []


def leave(context: ActionContext, user: int, *, anonymously: bool = False) -> None:
    """Empty a player's seats. In play, each keeps its units and its place in the wait for whoever takes it."""
    match = context.match
    match.require_open()
    for seat in match.require_seats(user):
        _set_holder(seat, None, computer=False)
        who = "A player" if anonymously else f"<@{user}>"
        text = f"{who} has left **{escape(seat.side)}**."
        if match.info.phase == "playing":
            text += " The seat is open to `/game join`, and the GM can fill it with `/gm replace`."
        elif any(mate.user for mate in match.team(seat.side)):
            match.info.seats.remove(seat)
        announce_change(context, text)


def commanded(match: Match, seat: Seat) -> list[str]:
    """The tags of the units that a seat gives orders to."""
    return [unit.tag for unit in match.units_of(seat.side) if match.commander(seat.side, unit.tag) is seat]


def require_no_enemy_seat(match: Match, user: int, side: str, *, is_asker: bool = False) -> None:
    """Refuse a seat to someone who has a part in its enemy. Only the GM may see the secrets of both."""
    seats = match.seats_of(user)
    other = seats[0].side if seats else match.info.sides_played.get(user, side)
    if user == match.info.gm or match.status.allied(side, other):
        return
    if is_asker:
        text = f"You {'play' if seats else 'have played'} {escape(other)}, so you cannot join its enemy."
    else:
        text = f"<@{user}> has a part in {escape(other)}, and only the GM may play two sides that are enemies."
    if match.info.phase == "lobby":
        text += f" {'You' if is_asker else 'They'} can `/game leave` it first."
    raise Refusal(text)


def add_seat(match: Match, side: str) -> Seat:
    """Add an empty seat to a side's team."""
    if len(match.team(side)) >= MOST_PLAYERS:
        raise Refusal(f"A side may have up to {MOST_PLAYERS} players.")
    match.info.seats_added += 1
    seat = Seat(id=len(match.status.sides) + match.info.seats_added, side=side)
    match.info.seats.append(seat)
    return seat


def take_seat(context: ActionContext, seat: Seat, user: int | None) -> None:
    """Put a player, or with None the computer, in a seat, and tell the channel."""
    info = context.match.info
    _set_holder(seat, user, computer=user is None)
    seat.hours_on_joining = fair_clock.fair_hours(context.match)
    ask_as_newcomer(context, seat)
    accepting.withdraw(context.match, seat, context.match.game.stages)
    if user and info.phase == "playing":
        info.sides_played[user] = seat.side
    taken = f"**{escape(seat.side)}** is taken by {seat.holder}"
    if info.phase != "playing":
        context.announcements.append(f"{taken}.")
    elif user == info.gm:
        context.announce_permanently(f"👁️ {taken}, the GM, who now sees its sealed orders and doctrine.", GmAct.SEATED)
    else:
        context.announce_permanently(f"{taken}.", "Seated")


def _set_holder(seat: Seat, user: int | None, *, computer: bool) -> None:
    """Change who has a seat, and clear its last player's pace and missed deadlines."""
    seat.user, seat.computer = user, computer
    seat.pace, seat.misses, seat.offered = None, 0, False


def ask_as_newcomer(context: ActionContext, seat: Seat) -> None:
    """Ask a seat again once units have changed hands, so that their draft cannot run unseen."""
    waits.clear_ready(context.match, seat)
    context.newcomers.append(seat)


def announce_change(context: ActionContext, text: str) -> None:
    """Tell the channel of a change of seat. A lobby has no turn report to carry it, so there it is its own post."""
    if context.match.info.phase == "playing":
        context.announcements.append(text)
    else:
        context.post_and_log(text, "SeatChanged")


def seats_changed(context: ActionContext) -> None:
    """Bring the wait into line with the seats. It never closes the wait, since that must be confirmed first."""
    if context.match.info.phase == "playing":
        waits.ask_again(context.match, context.newcomers)
