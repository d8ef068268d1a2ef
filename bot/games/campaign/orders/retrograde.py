"""`K1 retrograde 0501`: pull back after attacking (CW-20)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import listed
from bot.games.campaign.events import Moved
from bot.games.campaign.hexes import numbered
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.hold import Hold
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.movement import retrograde_paths


@dataclass(frozen=True, slots=True)
class Retrograde(CampaignOrder):
    to: int
    kind = "retrograde"
    verbs = ("retrograde",)
    answers = ("retrograde",)

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        words.keyword("to")
        return cls(unit, words.place())

    def words(self) -> tuple[object, ...]:
        return "retrograde", numbered(self.to)

    def carry_out(self, turn: TurnContext) -> None:
        table, fleet = turn.table, turn.fleet(self.unit)
        ways = retrograde_paths(table, fleet)
        if self.to not in ways:
            open_to = f"It can reach {listed(map(numbered, ways))}." if ways else "It can reach none."
            raise Illegal(
                f"CW-20: a supplied fleet that fought may go by an open path to a supply or repair point. {open_to}"
            )
        table.put(replace(fleet, at=self.to, wake=(*fleet.wake, fleet.at, *ways[self.to][:-1])))
        turn.tell(Moved(fleet.tag, fleet.at, ways[self.to], "retrograde"))

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        table = menu.view.table
        if fleet := table.fleets.get(menu.unit):
            yield Choice(Hold(fleet.tag), "Pull back to")
            yield from (Choice(cls(fleet.tag, at), "Pull back to") for at in retrograde_paths(table, fleet))
