"""The pilots, which choose orders for suggestions, doctrine and the computer."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.game import Pilot, Question
from bot.core.orders import Order
from bot.games.campaign.ai import combat, movement, spending
from bot.games.campaign.ai.planner import Planner
from bot.games.campaign.rules.fleets import unformed_tags
from bot.games.campaign.state import View


def _pilot(question: Question[View]) -> Iterator[Order]:
    """Suggest orders. A fleet that the player is forming does only what they write for it."""
    table = question.view.table
    unformed = unformed_tags(table, table.races[question.view.side or ""].tag)
    question = replace(question, units=[unit for unit in question.units if unit not in unformed])
    plan = {"production": spending.spend, "movement": movement.manoeuvre, "retrograde": movement.pull_back}
    if question.stage not in plan:
        return combat.fight(question)
    planner = Planner(question)
    plan[question.stage](planner)
    return iter(planner.draft[len(question.written) :])


PILOTS: dict[str, Pilot[View]] = {"doctrine": _pilot, "computer": _pilot}
