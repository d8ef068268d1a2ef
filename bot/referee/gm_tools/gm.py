"""What only the GM can do to a game in progress. The channel is always told."""

from bot.core.errors import Refusal
from bot.core.text import escape
from bot.referee import flow, waits
from bot.referee.match import Match, Pace
from bot.referee.records.gm_acts import GmAct
from bot.referee.sitting import Sitting


def force_question(match: Match, user: int) -> str:
    match.require_gm(user)
    match.require_playing()
    return f"Run the drafts of {_late(match)} as they stand, and close step {match.standing.stage.step}?"


def force(sitting: Sitting, user: int, wait: int) -> None:
    match = sitting.match
    match.require_gm(user)
    waits.check(match, wait)
    match.require_playing()
    sitting.minute(f"The GM has run the drafts of {_late(match)}.", GmAct.FORCED, wait=wait)
    flow.close_wait(sitting)


def _late(match: Match) -> str:
    return " and ".join(escape(side) for side in dict.fromkeys(seat.side for seat in match.awaited))


def transfer(sitting: Sitting, user: int, heir: int) -> None:
    sitting.match.require_gm(user)
    if heir == user:
        raise Refusal("You are already this game's GM.")
    sitting.match.desk.gm = heir
    sitting.proclaim(f"<@{user}> has made <@{heir}> this game's GM.", GmAct.CHANGED_GM, pings=[heir])


def take_over(sitting: Sitting, user: int, *, manages_channel: bool) -> None:
    """The bot cannot tell who has gone for good, so the old GM is pinged."""
    desk = sitting.match.desk
    if user == desk.gm:
        raise Refusal("You are already this game's GM.")
    if not manages_channel:
        raise Refusal(f"Taking over from this game's GM, <@{desk.gm}>, needs the Manage Channels permission here.")
    text = f"<@{user}>, who manages this channel, has taken over as GM from <@{desk.gm}>."
    sitting.proclaim(text, GmAct.CHANGED_GM, pings=[desk.gm])
    desk.gm = user


def _require_may_end(match: Match, user: int, *, manages_channel: bool) -> None:
    """Whoever manages the channel may also end a game, so that an absent GM cannot hold it for ever."""
    if not manages_channel:
        match.require_gm(user)
    match.require_open()


def end_question(match: Match, user: int, *, manages_channel: bool) -> str:
    _require_may_end(match, user, manages_channel=manages_channel)
    name = escape(match.standing.name)
    if match.desk.phase == "lobby":
        return f"End **{name}** before it has started? Its seats and fleets cannot be brought back."
    return f"End **{name}** on turn {match.standing.turn}, with no winner? Its dice secrets and report will be posted."


def end(sitting: Sitting, user: int, *, manages_channel: bool, wait: int | None = None) -> None:
    _require_may_end(sitting.match, user, manages_channel=manages_channel)
    waits.check(sitting.match, wait)
    sitting.begin_play()
    sitting.minute(f"<@{user}> has ended the game, with no winner.", GmAct.ENDED)
    flow.finish(sitting)


def set_default_pace(sitting: Sitting, user: int, pace: Pace) -> None:
    sitting.match.require_gm(user)
    sitting.match.require_open()
    sitting.match.desk.pace = pace
    sitting.notices.append(f"The GM has set the pace to {pace}, for all who have not chosen their own with `/pace`.")
