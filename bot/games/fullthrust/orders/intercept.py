"""The `Intercept` order."""

from dataclasses import dataclass

from bot.core.orders import Order
from bot.games.fullthrust.orders.base import line_of
from bot.games.fullthrust.state import Stance


@dataclass(frozen=True, slots=True)
class Intercept(Order):
    target: str | None  # None is the strongest attacker, whoever that turns out to be
    stance: Stance
    kind = "intercept"
    answers = ("intercepts",)

    def __str__(self) -> str:
        return line_of(self.unit, "intercept", self.target, self.stance)
