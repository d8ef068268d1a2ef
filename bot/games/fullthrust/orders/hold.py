"""The `Hold` order."""

from dataclasses import dataclass

from bot.core.orders import Order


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
