"""Whose fleet a side has in the lobby, so that a newcomer to the side cannot change it unasked."""

from bot.core.text import escape
from bot.referee import consent
from bot.referee.action_context import ActionContext
from bot.referee.match import Match
from bot.storage.user_ids import ANONYMOUS


def claim(context: ActionContext, user: int, side: str, *, has_ships: bool) -> None:
    """Before a fleet is changed, make it the side's present players'. A newcomer needs its owner's yes, or the GM's."""
    match, info = context.match, context.match.info
    owners = info.fleet_owners.get(side, []) if has_ships else []
    if owners and user == info.gm:
        return
    if owners and user not in owners:
        deciders = [owner for owner in owners if owner != ANONYMOUS]
        wish = f"take over and change the fleet that was brought for **{escape(side)}**"
        consent.require(context, "fleet", user, [*deciders, info.gm], wish, side=side)
    info.fleet_owners[side] = [seat.user for seat in match.team(side) if seat.user] or [user]


def admit(match: Match, user: int | None, side: str) -> None:
    """Share a fleet with someone whom the GM has seated, or whom the side has let in."""
    owners = match.info.fleet_owners.get(side)
    if user and owners and user not in owners:
        owners.append(user)
