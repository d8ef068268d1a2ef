"""The judgement behind drafts, doctrine and the computer."""

from collections.abc import Iterator

from bot.core.game import Pilot, Question
from bot.core.orders import Order
from bot.games.campaign.ai import combat, movement, spending
from bot.games.campaign.ai.planner import Planner
from bot.games.campaign.state import View


def _pilot(question: Question[View]) -> Iterator[Order]:
    plan = {"production": spending.spend, "movement": movement.manoeuvre, "retrograde": movement.pull_back}
    if question.stage not in plan:
        return combat.fight(question)
    planner = Planner(question)
    plan[question.stage](planner)
    return iter(planner.draft[len(question.written) :])


PILOTS: dict[str, Pilot[View]] = {"doctrine": _pilot, "computer": _pilot}
