"""How a later stage would look, going by one side's orders."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import cast

from bot.core.orders import Order
from bot.games.campaign.orders.trial import table_after
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.order import RuleOrder
from bot.games.campaign.rules.sequence import run_ahead, stages_between
from bot.games.campaign.stages import BY_NAME, ROUND
from bot.games.campaign.state import View


@dataclass(frozen=True, slots=True)
class _RunAhead(RuleOrder):
    """The steps between two stages' orders. They are tried as a line of the draft, so the view keeps their result."""

    stage: str

    def carry_out(self, turn: TurnContext) -> None:
        run_ahead(turn.table, self.stage)


def preview(view: View, stage: str, orders: Iterable[Order]) -> View:
    """The view after one's own production and moves, with the battles that they would start."""
    now = view.table.stage
    if stage == now or now not in ("income", "production", "movement"):
        return view
    drafted, lines = cast(list[RuleOrder], list(orders)), list[Order]()
    for passed in (name for name in stages_between(now, stage) if BY_NAME[name].predictable):
        if passed != now:
            lines.append(_RunAhead("", passed))
        lines += [order for order in drafted if order.drafted_for == passed]
    lines.append(_RunAhead("", ROUND[0] if stage in ROUND else stage))
    return replace(view, table=table_after(view, lines), tried={})
