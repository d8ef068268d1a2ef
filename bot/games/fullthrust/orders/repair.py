"""The `Repair` order."""

from dataclasses import dataclass

from bot.core.orders import Order
from bot.games.fullthrust.orders.base import line_of


@dataclass(frozen=True, slots=True)
class Repair(Order):
    system: str
    parties: int | None = None  # None is as many as can work on it
    kind = "repair"
    answers = ("repairs",)

    def same_subject(self, other: Order) -> bool:
        # Parties that the player has not used are still the pilot's to assign.
        if isinstance(other, Repair):
            return (self.unit, self.system) == (other.unit, other.system)
        return Order.same_subject(self, other)

    def __str__(self) -> str:
        return line_of(self.unit, "repair", self.system, self.parties is not None and f"with {self.parties}")
