"""The `FireOrdnance` order."""

from collections.abc import Hashable
from dataclasses import dataclass

from bot.core.orders import Order
from bot.core.pictures import Point
from bot.games.fullthrust.orders.base import line_of
from bot.games.fullthrust.text import coordinates


@dataclass(frozen=True, slots=True)
class FireOrdnance(Order):
    aim: str | Point | None  # a ship, a point, or no salvo at all
    launcher: str | None = None
    answers = ("orders",)

    @property
    def slot(self) -> Hashable:
        # Until it has a launcher it displaces no other salvo.
        return None if self.aim is None else self.launcher or object()

    @property
    def is_idle(self) -> bool:
        return self.aim is None

    def __str__(self) -> str:
        aim = coordinates(self.aim) if isinstance(self.aim, tuple) else self.aim or "none"
        return line_of(self.unit, self.kind, aim, self.launcher)


@dataclass(frozen=True, slots=True)
class FireSalvo(FireOrdnance):
    kind = "salvo"


@dataclass(frozen=True, slots=True)
class FireBolt(FireOrdnance):
    kind = "bolt"


@dataclass(frozen=True, slots=True)
class FireMissile(FireOrdnance):
    kind = "missile"
