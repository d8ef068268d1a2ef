"""The changes of clock for which a GM who plays needs a yes, so that nobody can be made to miss a deadline."""

from bot.referee import consent
from bot.referee.action_context import ActionContext
from bot.referee.gm_tools import fair_play
from bot.referee.match import Match
from bot.referee.posts.board import duration

# A clock this long needs no yes. Without it, nobody could become absent from a game whose deadlines are off.
ALWAYS_FAIR_HOURS = 7 * 24


def fair_hours(match: Match) -> float:
    """The shortest clock that players of the game, as it now stands, have no reason to refuse."""
    return min(match.info.hours or ALWAYS_FAIR_HOURS, ALWAYS_FAIR_HOURS)


def check_change(context: ActionContext, hours: float) -> None:
    """Ask before the clock of a game in play is shortened. Zero hours turns it off."""
    if 0 < hours < fair_hours(context.match):
        wish = f"shorten each wait to {duration(hours)}"
        fair_play.require_yes(context, "deadline", wish, user=context.match.info.gm, hours=hours)


def check_start(context: ActionContext) -> None:
    """As a game starts, ask the opponents who took their seats before its clock was shortened."""
    match, hours = context.match, fair_hours(context.match)
    users = [seat.user for seat in fair_play.enemy_seats(match) if seat.user and hours < seat.hours_on_joining]
    wish = f"start the game with each wait shortened to {duration(hours)}"
    consent.require(context, "start", match.info.gm, users, wish, hours=hours)
