"""The `Dogfight` order."""

from dataclasses import dataclass

from bot.core.orders import Order
from bot.games.fullthrust.orders.base import line_of


@dataclass(frozen=True, slots=True)
class Dogfight(Order):
    targets: tuple[str, ...]
    kind = "attack"

    @property
    def stages(self) -> tuple[str, ...]:
        return ("attacks", "retaliation", "furballs") if len(self.targets) == 1 else ("furballs",)

    def __str__(self) -> str:
        return line_of(self.unit, "dogfight", *self.targets)
