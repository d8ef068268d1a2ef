"""Starting a game, once every side has a player."""

from itertools import cycle

from bot.core.errors import Refusal
from bot.core.game import Player
from bot.core.text import escape, listed
from bot.referee.action_context import ActionContext
from bot.referee.clock import fair_clock
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import flow
from bot.referee.seating.seats import commanded


def start(context: ActionContext, gm: int) -> None:
    """Close the lobby and play up to the first wait."""
    match = context.match
    match.require_gm(gm)
    match.require_open()
    if match.info.phase == "playing":
        raise Refusal("The game has already started.")
    if empty := [escape(seat.side) for seat in match.info.seats if seat.is_empty]:
        raise Refusal(f"Nobody plays {listed(empty)} yet. Someone can `/game join`, or you can use `/game computer`.")
    context.begin_state_change()
    rulings = match.game.fleets.close(match.state) if match.game.fleets else []
    for side in match.status.sides:
        _share_units(context, match.team(side))
    rulings = [*rulings, *match.game.setup.start(match.state, _players(match))]
    match.info.sides_played = {seat.user: seat.side for seat in match.info.seats if seat.user}
    match.info.phase = "playing"
    fair_clock.check_start(context)
    context.announcements += [f"**{escape(match.status.name)}** begins. {escape(match.info.about)}".strip(), *rulings]
    context.commit_to_dice()
    flow.play_on(context)


def _players(match: Match) -> list[Player]:
    """Every seat as the game's rules see it, in the order of the sides."""
    sides = match.status.sides
    return [Player(side, commanded(match, seat), seat.computer) for side in sides for seat in match.team(side)]


def _share_units(context: ActionContext, team: list[Seat]) -> None:
    """Say who commands what in a team. If nobody brought or was assigned any, they take the units in turn."""
    match = context.match
    if len(team) == 1:
        return
    units = [
        unit.tag
        for unit in match.game.display.units(match.public_view())
        if unit.side == team[0].side and not unit.belongs_to
    ]
    if not any(seat.units for seat in team):
        for seat, tag in zip(cycle(team), units, strict=False):
            seat.units.append(tag)
    for seat in team:
        own = listed((tag for tag in commanded(match, seat) if tag in units), 30)
        context.announcements.append(
            f"{seat.holder.capitalize()} commands {own or 'nothing until the GM uses `/game assign`'}."
        )
