"""The computer's lines for the open wait: working them out while people write theirs, and following them later.

They are only the pilot's answer, given early. A wait that closes without them has the same outcome, more slowly.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bot.core.errors import Refusal
from bot.core.game import Pilot, Question
from bot.core.orders import Order
from bot.referee.action_context import ActionContext
from bot.referee.drafting.battle_plan import draft_for
from bot.referee.match import Match


def is_due(match: Match) -> bool:
    """Whether the computer has lines to hand in, or a turn of its own to play."""
    info = match.info
    if info.phase != "playing" or info.held_for:
        return False
    if match.waits_for_computer:
        return info.paused is None
    return bool(match.wait.computer_sides) and not match.wait.computer_lines


def think(match: Match, pilot: str) -> dict[str, list[str]]:
    """The named pilot's lines at the current stage, for each side for which the computer has been asked.

    A side is left out if a line cannot say all that its order means. Its pilot is then asked as the wait closes.
    """
    by_side = {side: _orders_of(match, side, match.game.pilots[pilot]) for side in match.wait.computer_sides}
    return {
        side: [str(order) for order in orders]
        for side, orders in by_side.items()
        if all(match.read(side, str(order)) == order for order in orders)
    }


def _orders_of(match: Match, side: str, pilot: Pilot[Any]) -> list[Order]:
    """A battle plan is worked out only as far as its next activation, since the rest depends on the enemy's."""
    orders = []

    def recorded(question: Question[Any]) -> Iterator[Order]:
        for order in pilot(question):
            orders.append(order)
            yield order

    draft = draft_for(match, side, match.status.stage)
    units = [decision.unit for decision in match.game.rules.decisions(match.state) if decision.side == side]
    for line in draft.fill(units, {side: recorded}):
        if draft.stage.alternating and not line.fault:
            break
    return orders


def pilots(context: ActionContext, side: str) -> dict[str, Pilot[Any]]:
    """The action's pilots, with one that gives the lines that the computer has handed in for this side, if it has."""
    match = context.match
    lines = match.wait.computer_lines.get(side)
    if lines is None or side in context.pilots:
        return dict(context.pilots)

    def handed_in(_question: Question[Any]) -> Iterator[Order]:
        for line in lines:
            with suppress(Refusal):
                yield match.read(side, line)

    return {**context.pilots, side: handed_in}


def fall_back(context: ActionContext) -> None:
    """Have doctrine give the orders in the computer's place, and say so."""
    match = context.match
    context.pilots = dict.fromkeys(match.status.sides, match.game.pilots["doctrine"])
    context.announcements.append("⚠️ The computer could not finish thinking, so doctrine has given its orders.")
