"""The `Defend` order."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Self

from bot.core.orders import Order
from bot.core.pictures import Point as Point
from bot.games.fullthrust.orders.base import line_of
from bot.games.fullthrust.state import Mission as Mission
from bot.games.fullthrust.state import Stance as Stance
from bot.games.fullthrust.text import coordinates as coordinates


@dataclass(frozen=True, slots=True)
class Defend(Order):
    target: str
    mounts: tuple[str, ...] = ()
    kind = "pd"
    answers = ("defence",)

    @property
    def slot(self) -> Hashable:
        return self.target

    def merged_with(self, earlier: Order) -> Self:
        if isinstance(earlier, Defend) and (earlier.unit, earlier.target) == (self.unit, self.target):
            return replace(self, mounts=(earlier.mounts or ("pds",)) + self.mounts) if self.mounts else self
        return self

    def __str__(self) -> str:
        return line_of(self.unit, "pd", self.target, *self.mounts)
