"""`K1 join K2`: move to another fleet and merge with it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from bot.core.orders import Choice, Order
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import RiskyOrder
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.rules.capacity import destroy_surplus
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.movement import go_and_join

JOIN_OR_SPLIT = "Join or split"  # the menu that the two orders share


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
            # It needs no `anyway`, since the joined fleet has room for all that its parts carried.
            for other in table.friends(table.alliance(fleet.race)):
                yield Choice(cls(fleet.tag, other.tag), JOIN_OR_SPLIT)
