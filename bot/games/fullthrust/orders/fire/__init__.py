"""The `Fire` order."""

from dataclasses import dataclass

from bot.core.orders import Order
from bot.core.pictures import Point as Point
from bot.games.fullthrust.orders.base import line_of
from bot.games.fullthrust.orders.fire.volley import Volley
from bot.games.fullthrust.state import Mission as Mission
from bot.games.fullthrust.state import Stance as Stance
from bot.games.fullthrust.text import coordinates as coordinates


@dataclass(frozen=True, slots=True)
class Fire(Order):
    volleys: tuple[Volley, ...] = ()
    fallbacks: tuple[tuple[Volley, ...], ...] = ()
    kind = "fire"
    answers = ("activation",)

    def __str__(self) -> str:
        plans = (", ".join(map(str, volleys)) for volleys in (self.volleys, *self.fallbacks))
        return line_of(self.unit, "fire", " else ".join(plans))
