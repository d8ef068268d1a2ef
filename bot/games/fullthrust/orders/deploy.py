"""The `Deploy` order."""

from dataclasses import dataclass

from bot.core.orders import Order
from bot.core.pictures import Point
from bot.games.fullthrust.orders.base import line_of
from bot.games.fullthrust.text import coordinates


@dataclass(frozen=True, slots=True)
class Deploy(Order):
    at: Point
    course: int | None = None
    velocity: int | None = None
    kind = "deploy"
    answers = ("deploy",)

    def __str__(self) -> str:
        velocity = self.velocity is not None and f"velocity {self.velocity}"
        return line_of(self.unit, "deploy", coordinates(self.at), self.course and f"course {self.course}", velocity)
