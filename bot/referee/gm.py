"""What only the GM can do to a game in progress. The channel is always told."""

from bot.core.errors import Refusal
from bot.core.text import escape
from bot.referee import flow
from bot.referee.match import Match, Pace
from bot.referee.pace import ask_again
from bot.referee.sitting import Sitting
from bot.referee.turns import check_wait


def force_question(match: Match, user: int) -> str:
    match.require_gm(user)
    match.require_playing()
    return f"Run the drafts of {_late(match)} as they stand, and close step {match.standing.stage.step}?"


def force(sitting: Sitting, user: int, wait: int) -> None:
    match = sitting.match
    match.require_gm(user)
    check_wait(match, wait)
    match.require_playing()
    sitting.notices.append(f"The GM has run the drafts of {_late(match)}.")
    flow.close_wait(sitting)


def _late(match: Match) -> str:
    return " and ".join(escape(side) for side in dict.fromkeys(seat.side for seat in match.awaited))


def rewind(sitting: Sitting, user: int, checkpoint: tuple[int, bytes] | None) -> None:
    match = sitting.match
    match.require_gm(user)
    if checkpoint is None:
        raise Refusal("No step has closed yet, so there is nothing to go back to.")
    sitting.restore(*checkpoint)
    match.desk.phase = "playing"
    standing = match.standing
    used = match.desk.papers.dice
    sitting.commit_to_dice()
    if match.desk.papers.dice == used:
        dice = "Each weapon will roll the same dice again, though it may be aimed elsewhere."
    else:
        dice = "That turn's dice secret had been made public, so a new one has been drawn."
    sitting.notices.append(
        f"⏪ The GM has rewound to turn {standing.turn}, step {standing.stage.step}. Drafts are as they were. {dice}"
    )
    ask_again(match)
    # If the computer has since taken those seats, the wait stays open with nobody in it until the GM forces it.
    flow.open_wait(sitting)


def end(sitting: Sitting, user: int, *, manages_channel: bool) -> None:
    """Whoever manages the channel may also end a game, so that an absent GM cannot hold it for ever."""
    match = sitting.match
    if not manages_channel:
        match.require_gm(user)
    match.require_open()
    sitting.begin_play()
    sitting.notices.append(f"<@{user}> has ended the game, with no winner.")
    flow.finish(sitting)


def set_default_pace(sitting: Sitting, user: int, pace: Pace) -> None:
    sitting.match.require_gm(user)
    sitting.match.require_open()
    sitting.match.desk.pace = pace
    sitting.notices.append(f"The GM has set the pace to {pace}, for all who have not chosen their own with `/pace`.")
