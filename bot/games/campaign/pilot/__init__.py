"""The judgement behind drafts, doctrine and the computer."""

from collections.abc import Iterator

from bot.core.game import Pilot, Question
from bot.core.orders import Order
from bot.games.campaign.pilot import combat, spending, strategy
from bot.games.campaign.pilot.staff import Staff
from bot.games.campaign.state import View


def _pilot(question: Question[View]) -> Iterator[Order]:
    plan = {"production": spending.spend, "movement": strategy.manoeuvre, "retrograde": strategy.pull_back}
    if question.stage not in plan:
        return combat.fight(question)
    staff = Staff(question)
    plan[question.stage](staff)
    return iter(staff.draft[len(question.written) :])


PILOTS: dict[str, Pilot[View]] = {"doctrine": _pilot, "computer": _pilot}
