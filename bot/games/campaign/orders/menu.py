"""What an order is given when it is asked for its menu choices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.core.orders import Order
from bot.games.campaign.components import Combatant, Fleet
from bot.games.campaign.orders.trial import table_after
from bot.games.campaign.state import Table, View


@dataclass(frozen=True)
class MenuContext:
    """One unit at one stage, with its side's draft so far."""

    view: View
    stage: str
    unit: str
    draft: Sequence[Order]

    @property
    def own_lines(self) -> list[Order]:
        return [order for order in self.draft if order.unit == self.unit]

    def drafted[Kind: Order](self, kind: type[Kind]) -> Kind | None:
        """The unit's first line of this kind."""
        return next((order for order in self.own_lines if isinstance(order, kind)), None)

    @property
    def combatant(self) -> Combatant | None:
        """The side of a battle that the unit leads."""
        return self.view.table.combatants.get(self.unit)

    @cached_property
    def table(self) -> Table:
        """The table as the other units' lines would leave it, along with a squadron's own assignment."""
        others = [order for order in self.draft if order.unit != self.unit or order.kind == "assign"]
        return table_after(self.view, others)

    def before_moving(self, tag: str) -> tuple[Table, Fleet | None]:
        """The table and a fleet as the draft would leave them, if the fleet had no move or join of its own."""
        table = self.view.table
        if tag not in table.fleets or any(order.kind == "split" for order in self.draft):
            table = table_after(self.view, [order for order in self.draft if order.unit != tag or order.kind != "move"])
        return table, table.fleets.get(tag)
