"""The context that the rules work with: the table, the event log and the sealed reactions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.core.dice import Dice
from bot.core.errors import Illegal
from bot.core.events import NotFollowed
from bot.core.orders import Order
from bot.core.steps import EventLog
from bot.core.viewers import only
from bot.games.campaign.components import Fleet
from bot.games.campaign.state import Reaction, Table


@dataclass(slots=True)
class TurnContext(EventLog[Table]):
    """What the steps of a turn work with. A draft is tried with no reactions, since the enemy's are sealed."""

    reactions: dict[str, Reaction] = field(default_factory=dict)
    losing: str | None = None  # the squadron that the order in hand gives up first
    shown_tags: list[str] = field(default_factory=list)  # for new fleets, as that order's preview gave them

    def not_followed(self, order: Order, reason: str) -> None:
        self.tell(NotFollowed(order.unit, str(order), reason, audience=only(self.table.race_of(order.unit).name)))

    def fleet(self, tag: str) -> Fleet:
        if tag not in self.table.fleets:
            raise Illegal(f"There is no fleet **{tag}** by then.")
        return self.table.fleets[tag]


@dataclass(slots=True, kw_only=True)
class StageContext(TurnContext):
    """A `TurnContext` with what only the closing of a stage has: every side's orders, and the dice."""

    orders: Sequence[Order]
    dice: Dice
    standing_reactions: dict[str, dict[str, Reaction]]  # by race and fleet
