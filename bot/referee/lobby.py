"""Starting a game, once every side has a player."""

from itertools import cycle

from bot.core.errors import Refusal
from bot.core.game import Player
from bot.core.text import escape, listed
from bot.referee import flow
from bot.referee.match import Match, Seat
from bot.referee.seats import commanded
from bot.referee.sitting import Sitting


def start(sitting: Sitting, gm: int) -> None:
    match = sitting.match
    match.require_gm(gm)
    match.require_open()
    if match.desk.phase == "playing":
        raise Refusal("The game has already started.")
    if empty := [escape(seat.side) for seat in match.desk.seats if seat.is_empty]:
        raise Refusal(f"Nobody plays {listed(empty)} yet. Someone can `/game join`, or you can use `/game computer`.")
    sitting.begin_play()
    rulings = match.game.fleets.close(match.state) if match.game.fleets else []
    for side in match.standing.sides:
        _deal(sitting, match.team(side))
    rulings = [*rulings, *match.game.start(match.state, _players(match))]
    match.desk.sides_played = {seat.user: seat.side for seat in match.desk.seats if seat.user}
    match.desk.phase = "playing"
    sitting.notices += [f"**{escape(match.standing.name)}** begins. {escape(match.desk.about)}".strip(), *rulings]
    sitting.commit_to_dice()
    flow.play_on(sitting)


def _players(match: Match) -> list[Player]:
    """In the order of the sides."""
    sides = match.standing.sides
    return [Player(side, commanded(match, seat), seat.computer) for side in sides for seat in match.team(side)]


def _deal(sitting: Sitting, team: list[Seat]) -> None:
    """Say who commands what in a team. If nobody brought or was assigned any, they take the units in turn."""
    match = sitting.match
    if len(team) == 1:
        return
    units = [unit.tag for unit in match.game.units(match.view()) if unit.side == team[0].side and not unit.belongs_to]
    if not any(seat.units for seat in team):
        for seat, tag in zip(cycle(team), units, strict=False):
            seat.units.append(tag)
    for seat in team:
        own = listed((tag for tag in commanded(match, seat) if tag in units), 30)
        sitting.notices.append(
            f"{seat.holder.capitalize()} commands {own or 'nothing until the GM uses `/game assign`'}."
        )
