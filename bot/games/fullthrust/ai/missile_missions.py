"""Step 2C: the target of each missile in flight."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from bot.core.game import Question
from bot.games.fullthrust.ai.forecast import MOST_RISK, Forecast
from bot.games.fullthrust.ai.values import preference
from bot.games.fullthrust.rules.flight import STAY
from bot.games.fullthrust.rules.ordnance import MISSILE_WARHEAD
from bot.games.fullthrust.state import Mission, View
from bot.games.fullthrust.units import Marker, Ship


def missile_missions(
    question: Question[View], given: Mapping[str, Mission], ships: Sequence[Ship]
) -> dict[str, Mission]:
    """A mission for each missile.

    One that has lost its target takes the nearest that doctrine likes, of those that others should not destroy.
    """
    table, forecast = question.view.table, Forecast()
    standing = {**question.view.sealed.missions, **given}
    missions, lost = {}, []
    for missile in (table.markers[tag] for tag in question.units if tag in table.markers):
        mission = standing.get(missile.tag)
        if mission and (target := table.live(mission.target)):
            missions[missile.tag] = mission
            forecast.add(target, [MISSILE_WARHEAD])
        elif missile.tag not in given:
            lost.append(missile)

    def ranking(missile: Marker, ship: Ship) -> tuple[bool, float, float]:
        needed = forecast.chance_destroyed(ship) <= MOST_RISK
        return needed, preference(question.doctrine, missile, ship), -math.dist(missile.at, ship.at)

    for missile in lost:
        missions[missile.tag] = STAY
        if ship := max(ships, key=partial(ranking, missile), default=None):
            missions[missile.tag] = Mission(task="close", target=ship.tag)
            forecast.add(ship, [MISSILE_WARHEAD])
    return missions
