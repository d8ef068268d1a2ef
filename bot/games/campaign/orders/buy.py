"""`KH1 buy 4`: craft for a squadron, or for the berths that a fleet's carriers have emptied into one (5H.13)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count
from bot.games.campaign.events import Bought
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.assign import with_assignment
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.orders.parsing import read_number
from bot.games.campaign.rules.capacity import FULL_SQUADRON, NOUNS
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.economy import pay
from bot.games.campaign.rules.squadrons import assigned_fleet, berths_to_buy, change_berthed, check_room, unit_price
from bot.games.campaign.rules.supply import linked


@dataclass(frozen=True, slots=True)
class Buy(CampaignOrder):
    number: int
    kind = "buy"
    verbs = ("buy",)
    given_to = ("fleet", "squadron")
    answers = ("production",)

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        return cls(unit, read_number(words, f"{unit} buy 4"))

    def words(self) -> tuple[object, ...]:
        return "buy", str(self.number)

    @property
    def is_idle(self) -> bool:
        return not self.number

    def carry_out(self, turn: TurnContext) -> None:
        table, squadron = turn.table, turn.table.squadrons.get(self.unit)
        if not self.number:
            return
        fleet = assigned_fleet(table, squadron) if squadron else turn.fleet(self.unit)
        craft = squadron.craft if squadron else "heavy"
        if not linked(table, fleet):
            raise Illegal(f"5H.13: {NOUNS[craft]}s are bought in supply from the capital, and **{fleet.tag}** is not.")
        if squadron:
            check_room(table, squadron, self.number)
            table.squadrons[squadron.tag] = replace(squadron, strength=squadron.strength + self.number)
        elif self.number > (lent := berths_to_buy(table, fleet)):
            raise Illegal(
                f"5H.25: **{fleet.tag}** has {count(lent, 'berth')} that a squadron emptied. To fill a squadron, name"
                f" its counter: `{table.races[fleet.race].tag}H1 buy {self.number}`."
            )
        else:
            change_berthed(table, fleet, fleet.race, self.number)
        cost = self.number * unit_price(table, craft)
        left = pay(table, fleet.race, cost, f"5H.13: {count(self.number, NOUNS[craft])}")
        turn.tell(Bought(fleet.race, cost, left, self.unit, craft, self.number))

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        table, tag = menu.table, menu.unit
        if tag in table.squadrons:
            for number in range(FULL_SQUADRON, -1, -1):
                yield Choice(with_assignment(menu, cls(tag, number)), "Buy")
        elif tag in table.fleets:
            for number in range(berths_to_buy(table, table.fleets[tag]), 0, -1):
                yield Choice(cls(tag, number), "Refill berths")
