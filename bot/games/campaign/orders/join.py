"""`K1 join K2`: move to another fleet and merge with it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from bot.core.orders import Choice, Order
from bot.games.campaign.components import Fleet
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import RiskyOrder
from bot.games.campaign.orders.draft import accepting_losses
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.rules.capacity import destroy_surplus
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.movement import go_and_join
from bot.games.campaign.state import Table


@dataclass(frozen=True, slots=True)
class Join(RiskyOrder):
    fleet: str
    kind = "move"
    verbs = ("join",)
    synonyms: ClassVar[Mapping[str, str]] = {"merge": "join"}
    answers = ("movement",)

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        words.keyword("with", "into")
        return cls(unit, words.fleet())

    def words(self) -> tuple[object, ...]:
        return "join", self.fleet

    def carry_out(self, turn: TurnContext) -> None:
        turn.losing = self.losing
        go_and_join(turn, turn.fleet(self.unit), self.fleet)
        destroy_surplus(turn)
        self.refuse_stranding(turn)

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        table, fleet = menu.before_moving(menu.unit)
        if fleet:
            joins = (cls(fleet.tag, other.tag) for other in table.friends(table.alliance(fleet.race)))
            yield from join_or_split_menu(menu, table, fleet, joins)


def join_or_split_menu(menu: MenuContext, table: Table, fleet: Fleet, orders: Iterable[RiskyOrder]) -> Iterator[Choice]:
    """These orders as choices in the menu that `join` and `split` share, with `anyway` where it is needed."""
    not_joining = [order for order in menu.draft if not (isinstance(order, Join) and order.unit == fleet.tag)]
    for order in orders:
        offered = accepting_losses(menu.view, menu.stage, not_joining, order) if table.aboard(fleet) else order
        yield Choice(offered, "Join or split")
