"""Changes of seat that ask first: whatever removes a person, gives their units to the computer, or closes the step."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from bot.core.errors import Refusal
from bot.core.text import escape, listed
from bot.referee.action_context import ActionContext
from bot.referee.drafting.text_form import fingerprint
from bot.referee.match import Match
from bot.referee.play import flow, waits
from bot.referee.seating import assigning, seats

Kind = Literal["leave", "assign", "computer", "replace"]


@dataclass(frozen=True, slots=True)
class SeatChange:
    """One command, with its options."""

    kind: Kind
    side: str | None = None
    units: str | None = None
    old: int | None = None  # the player to be replaced
    new: int | None = None  # who takes over; None is the computer


class NeedsConfirming(Refusal):
    """Stops a change, and says who is affected. The change is made if it is sent again with this `fingerprint`."""

    @property
    def fingerprint(self) -> int:
        return fingerprint(str(self))


def carry_out(
    context: ActionContext, user: int, change: SeatChange, wait: int | None = None, agreed: int | None = None
) -> None:
    """Make a change, if it affects nobody or has just the effects that were `agreed` to."""
    match = context.match
    waits.check(match, wait)
    before = ActionContext.on(match, context.now).match
    _apply(context, user, change)
    effects = list(
        _effects_on_leaver(before, match, user) if change.kind == "leave" else _effects_on_others(before, match, user)
    )
    closes = change.kind != "leave" and match.info.phase == "playing" and not match.awaited
    if closes and all(seat.computer for seat in match.info.seats):
        effects.append("No player is left, so the computer will play the game to its end, a turn at a time.")
    elif closes:
        effects.append("Nobody else is awaited, so this step will close and its drafts will run.")
    question = NeedsConfirming("\n".join(effects))
    if effects and question.fingerprint != agreed:
        raise question
    if closes:
        flow.close_wait(context)


def _apply(context: ActionContext, user: int, change: SeatChange) -> None:
    if change.kind == "leave":
        seats.leave(context, user)
    elif change.kind == "replace":
        assigning.replace(context, user, change.old, change.side, change.new)
    elif change.new:
        assigning.assign(context, user, change.new, change.side, change.units)
    else:
        assigning.computer(context, user, change.side, change.units)


def _effects_on_leaver(before: Match, after: Match, user: int) -> Iterator[str]:
    """What a player is told before they leave."""
    for seat in before.seats_of(user):
        yield f"You, {seat.holder}, will give up your seat on **{escape(seat.side)}**."
        if mates := [mate.holder for mate in after.team(seat.side) if mate.user]:
            yield f"That leaves {listed(mates)} on the side."
        elif after.info.phase == "lobby" and user in after.info.fleet_owners.get(seat.side, ()):
            yield "Its fleet stays. Whoever takes the seat needs your yes, or the GM's, to change it."
    if after.info.phase == "playing":
        yield "Your units and draft will wait for whoever takes the seat. Until then, your draft runs at each deadline."


def _effects_on_others(before: Match, after: Match, gm: int) -> Iterator[str]:
    """What each person loses. The GM needs no warning about handing over only some of their own units."""
    known = {unit.tag for unit in before.game.display.units(before.view(before.viewer(gm)))}
    for seat in (seat for seat in before.info.seats if seat.user):
        side, had = f"**{escape(seat.side)}**", seats.commanded(before, seat)
        kept = next((each for each in after.team(seat.side) if each.user == seat.user), None)
        if kept is None:
            successor = next((each for each in after.team(seat.side) if each.id == seat.id), after.team(seat.side)[0])
            yield f"{seat.holder} will lose their seat on {side} to {successor.holder}."
            continue
        if had and not seats.commanded(after, kept):
            yield f"{seat.holder} will have no units left on {side}."
        automated = [tag for tag in had if tag in known and after.commander(seat.side, tag).computer]
        if automated and seat.user != gm:
            yield f"The computer will take {listed(automated)} from {seat.holder}."
