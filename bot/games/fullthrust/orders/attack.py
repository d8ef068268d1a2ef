"""The `Strike` order."""

from dataclasses import dataclass

from bot.core.orders import Order
from bot.games.fullthrust.orders.base import line_of


@dataclass(frozen=True, slots=True)
class Strike(Order):
    target: str
    close: bool = False
    system: str | None = None
    store: str | None = None
    ace: bool = False
    kind = "attack"
    answers = ("attacks", "parting")

    def __str__(self) -> str:
        return line_of(
            self.unit,
            "attack",
            self.target,
            self.store and f"with {self.store}",
            self.ace and "ace",
            self.close and "close",
            self.system,
        )
