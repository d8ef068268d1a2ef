"""The GM's short commands: forcing a step, changing the GM or the pace, and ending the game."""

from bot.core.errors import Refusal
from bot.core.text import escape
from bot.referee.action_context import ActionContext
from bot.referee.gm_tools import fair_play
from bot.referee.match import Match
from bot.referee.match_info import Pace
from bot.referee.play import flow, waits
from bot.referee.records.gm_acts import GmAct


def force_question(match: Match, user: int) -> str:
    """What the GM confirms before `/gm force`."""
    match.require_gm(user)
    match.require_playing()
    return f"Run the drafts of {_late_sides(match)} as they stand, and close step {match.status.stage.step}?"


def force(context: ActionContext, user: int, wait: int) -> None:
    """Close the wait now, and run the drafts of those who have not answered."""
    match = context.match
    match.require_gm(user)
    waits.check(match, wait)
    match.require_playing()
    late_opponents = [seat for seat in fair_play.enemy_seats(match) if seat in match.awaited and not seat.is_absent]
    if late_opponents and match.status.turn <= match.info.last_turn_undone:
        wish = f"run the drafts of {_late_sides(match)} now, in a turn that has been rewound"
        fair_play.require_yes(context, "force", wish, late_opponents, user=user, wait=wait)
    context.announce_permanently(f"The GM has run the drafts of {_late_sides(match)}.", GmAct.FORCED, wait=wait)
    flow.close_wait(context)


def _late_sides(match: Match) -> str:
    return " and ".join(escape(side) for side in dict.fromkeys(seat.side for seat in match.awaited)) or "the computer"


def transfer(context: ActionContext, user: int, new_gm: int) -> None:
    """Make someone else the GM."""
    context.match.require_gm(user)
    if new_gm == user:
        raise Refusal("You are already this game's GM.")
    context.match.info.gm = new_gm
    context.post_and_log(f"<@{user}> has made <@{new_gm}> this game's GM.", GmAct.CHANGED_GM, pings=[new_gm])


def take_over(context: ActionContext, user: int, *, manages_channel: bool) -> None:
    """Make a channel manager the GM. The old GM is pinged, since the bot cannot tell who has gone for good."""
    info = context.match.info
    if user == info.gm:
        raise Refusal("You are already this game's GM.")
    if not manages_channel:
        raise Refusal(f"Taking over from this game's GM, <@{info.gm}>, needs the Manage Channels permission here.")
    text = f"<@{user}>, who manages this channel, has taken over as GM from <@{info.gm}>."
    context.post_and_log(text, GmAct.CHANGED_GM, pings=[info.gm])
    info.gm = user


def _require_may_end(match: Match, user: int, *, manages_channel: bool) -> None:
    """Refuse anyone but the GM or a channel manager, who may end a game whose GM has gone."""
    if not manages_channel:
        match.require_gm(user)
    match.require_open()


def end_question(match: Match, user: int, *, manages_channel: bool) -> str:
    """What is confirmed before `/gm end`."""
    _require_may_end(match, user, manages_channel=manages_channel)
    name = escape(match.status.name)
    if match.info.phase == "lobby":
        return f"End **{name}** before it has started? Its seats and fleets cannot be brought back."
    return f"End **{name}** on turn {match.status.turn}, with no winner? Its dice secrets and report will be posted."


def end(context: ActionContext, user: int, *, manages_channel: bool, wait: int | None = None) -> None:
    """End the game with no winner."""
    _require_may_end(context.match, user, manages_channel=manages_channel)
    if not context.match.waits_for_computer:  # which plays a turn sooner than anyone can confirm
        waits.check(context.match, wait)
    context.begin_state_change()
    context.announce_permanently(f"<@{user}> has ended the game, with no winner.", GmAct.ENDED)
    flow.finish(context)


def set_default_pace(context: ActionContext, user: int, pace: Pace) -> None:
    """Set the pace of the players who have not chosen their own."""
    context.match.require_gm(user)
    context.match.require_open()
    context.match.info.pace = pace
    context.announcements.append(
        f"The GM has set the pace to {pace}, for all who have not chosen their own with `/pace`."
    )
