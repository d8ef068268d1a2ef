"""The `Respond` order."""

from collections.abc import Hashable
from dataclasses import dataclass

from bot.core.orders import Order
from bot.games.fullthrust.orders.base import line_of


@dataclass(frozen=True, slots=True)
class Respond(Order):
    fight: bool
    escort: str | None = None  # None answers every interceptor that no other line names

    @property
    def slot(self) -> Hashable:
        return self.escort

    def same_subject(self, other: Order) -> bool:
        if isinstance(other, Respond):
            return self.unit == other.unit and self.escort in (None, other.escort)
        return Order.same_subject(self, other)

    def replaces(self, earlier: Order) -> bool:
        return self.same_subject(earlier) and (not isinstance(earlier, Respond) or self.escort == earlier.escort)

    @property
    def stages(self) -> tuple[str, ...]:
        return ("responses", "retaliation") if self.fight else ("responses",)

    def __str__(self) -> str:
        return line_of(self.unit, "fight" if self.fight else "continue", self.escort)


@dataclass(frozen=True, slots=True)
class Retaliate(Order):
    """If driven off, dogfight the escort that did it, whichever that is."""

    kind = "attack"
    answers = ("retaliation",)

    def __str__(self) -> str:
        return f"{self.unit} retaliate"
