"""Holding a restored game still until an opponent of its GM agrees to it, since it has new dice."""

from bot.referee import consent
from bot.referee.action_context import ActionContext
from bot.referee.gm_tools import fair_play
from bot.referee.match import Match
from bot.referee.match_info import RESUME, Proposal
from bot.referee.play import flow


def begin(context: ActionContext) -> None:
    """Hold a game that has just been restored, and ask the GM's opponents."""
    match, info = context.match, context.match.info
    opponents = sorted(fair_play.all_opponents(match))
    if opponents:  # whoever was absent when the backup was taken may have come back since
        info.absent_sides = []
        for seat in info.seats:
            seat.misses = 0
    # A game that is over needs no hold: the rewind that brings it back needs a yes of its own.
    info.restore_deciders = opponents if info.phase == "playing" else []
    if info.held_for:
        consent.post_request(context, _request(match))


def check(before: Match, context: ActionContext) -> None:
    """After an action, refuse it if it moved a held game on, and start or lift the hold if the seats have changed."""
    info = context.match.info
    if not info.restore_deciders:
        return
    if before.info.held_for:
        goes_on = info.held_for and (context.state_changed or context.match.deadline)
        if goes_on or context.rolls:
            raise _request(before)
        if info.phase == "over":
            info.restore_deciders = []
        if not info.held_for:
            flow.restart_clock(context)
    elif info.held_for:
        flow.restart_clock(context)
        consent.post_request(context, _request(context.match))


def resume(context: ActionContext) -> None:
    """Lift the hold for good. Only a yes runs this."""
    context.match.info.restore_deciders = []
    flow.restart_clock(context)
    context.announcements.append("▶️ The restored game can go on.")


def _request(match: Match) -> consent.NeedsYes:
    info = match.info
    wish = "go on from a backup, with new dice"
    proposal = Proposal(
        action=RESUME, asker=info.gm, wish=wish, arguments={}, deciders=info.held_for, wait=info.wait_number
    )
    return consent.NeedsYes(proposal, note="Until then no step can close, and the clock is stopped.")
