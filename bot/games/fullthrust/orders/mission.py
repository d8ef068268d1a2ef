"""The `Fly` order."""

from dataclasses import dataclass

from bot.core.orders import Order
from bot.games.fullthrust.orders.base import line_of
from bot.games.fullthrust.state import Mission
from bot.games.fullthrust.text import coordinates


@dataclass(frozen=True, slots=True)
class Fly(Order):
    mission: Mission
    kind = "mission"
    answers = ("missions",)

    def __str__(self) -> str:
        mission = self.mission
        where = coordinates(mission.point) if mission.point else mission.target
        return line_of(self.unit, mission.task, where, f"{mission.range:g}" if mission.task == "standoff" else "")
