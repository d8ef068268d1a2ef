"""The `Launch` order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core.orders import Order
from bot.games.fullthrust.orders.base import line_of


@dataclass(frozen=True, slots=True)
class Launch(Order):
    groups: tuple[str, ...]
    kind = "launch"
    answers = ("orders",)

    @property
    def is_idle(self) -> bool:
        return not self.groups

    def merged_with(self, earlier: Order) -> Self:
        if isinstance(earlier, Launch) and earlier.unit == self.unit and self.groups:
            return replace(self, groups=tuple(dict.fromkeys(earlier.groups + self.groups)))
        return self

    def __str__(self) -> str:
        return line_of(self.unit, "launch", *self.groups or ["none"])


def launches(lines: Sequence[Order]) -> bool:
    return any(isinstance(line, Launch) and line.groups for line in lines)
