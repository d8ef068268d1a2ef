"""What all orders share."""

from dataclasses import dataclass

from bot.core.orders import Order
from bot.core.pictures import Point


def line_of(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


def coordinates(point: Point) -> str:
    return ",".join(f"{round(value, 2) + 0:.2f}".rstrip("0").rstrip(".") for value in point)


@dataclass(frozen=True, slots=True)
class Hold(Order):
    """Do nothing at this stage."""

    by_ship: bool

    @property
    def stages(self) -> tuple[str, ...]:
        if self.by_ship:
            return ("activation", "orders", "defence", "repairs", "deploy")
        return ("attacks", "missions", "parting", "intercepts", "retaliation", "defence", "orders", "activation")

    @property
    def is_idle(self) -> bool:
        return True

    def __str__(self) -> str:
        return f"{self.unit} hold"
