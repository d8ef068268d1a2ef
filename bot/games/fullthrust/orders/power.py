"""The `SetPower` order."""

from dataclasses import dataclass

from bot.core.orders import Order
from bot.games.fullthrust.orders.base import line_of


@dataclass(frozen=True, slots=True)
class SetPower(Order):
    move: int | None = None
    attack: int | None = None
    defence: int | None = None
    repair: int | None = None
    kind = "power"
    answers = ("orders",)

    @property
    def is_idle(self) -> bool:
        return not self.pools

    @property
    def pools(self) -> dict[str, int]:
        """Those that are given a figure."""
        pools = {"move": self.move, "attack": self.attack, "defence": self.defence, "repair": self.repair}
        return {pool: amount for pool, amount in pools.items() if amount is not None}

    def __str__(self) -> str:
        return line_of(self.unit, "power", *[f"{pool[0].upper()}{n}" for pool, n in self.pools.items()] or ["auto"])
