"""What the steps of a turn work with: the table, the dice, and what the orders have told each craft to do."""

from dataclasses import dataclass, field

from bot.core.orders import Order
from bot.core.steps import StepContext
from bot.games.starfighter.state import Path, Table, Throttle


@dataclass(frozen=True, slots=True)
class RuleOrder(Order):
    """An order as the turn sees it. `orders/base.py` adds what players see."""

    def apply(self, turn: TurnContext) -> None:
        """Record what the craft is to do, for the stage's steps to carry out."""


@dataclass(slots=True, kw_only=True)
class TurnContext(StepContext[Table]):
    """What the orders have told each craft to do, by its tag."""

    throttles: dict[str, Throttle] = field(default_factory=dict)
    paths: dict[str, Path] = field(default_factory=dict)
    targets: dict[str, str] = field(default_factory=dict)
