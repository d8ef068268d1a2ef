"""`KH1 assign K1` and `KH1 release`: put an empty counter with a fleet, or take it off (5H.33)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import escape
from bot.games.campaign.events import Assigned
from bot.games.campaign.hexes import numbered
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import CampaignOrder, Combined
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.squadrons import check_place, counters
from bot.games.campaign.rules.supply import linked
from bot.games.campaign.stages import ROUND
from bot.games.campaign.state import Table


@dataclass(frozen=True, slots=True)
class Assign(CampaignOrder):
    fleet: str | None  # None takes the counter off
    kind = "assign"
    verbs = ("assign", "release")
    given_to = ("squadron",)
    answers = ("production", "movement", "transfers")
    single_use = True

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        if verb == "release":
            return cls(unit, None)
        words.keyword("to")
        return cls(unit, words.fleet())

    def words(self) -> tuple[object, ...]:
        return ("assign", self.fleet) if self.fleet else ("release",)

    def carry_out(self, turn: TurnContext) -> None:
        table, squadron = turn.table, turn.table.squadrons[self.unit]
        if self.fleet == squadron.fleet:
            if table.stage in ROUND:  # a battle's lines stand for every round
                return
            raise Illegal(
                f"**{squadron.tag}** is {f'with **{self.fleet}** already' if self.fleet else 'not assigned'}."
            )
        if squadron.strength:
            raise Illegal(
                f"5H.33: only an empty counter can be taken off, and **{squadron.tag}** holds {squadron.strength}. It"
                f" can change fleets with its ships: `{squadron.fleet} split <ships> with {squadron.tag}`."
            )
        if self.fleet:
            check_place(table, squadron, fleet := turn.fleet(self.fleet))
            if not linked(table, fleet):
                raise Illegal(f"5H.33: a counter goes to ships in supply from the capital, and **{fleet.tag}** is not.")
        table.squadrons[squadron.tag] = replace(squadron, fleet=self.fleet)
        turn.tell(Assigned(squadron.tag, self.fleet))

    def intention(self, table: Table) -> str:
        fleet = table.fleets.get(self.fleet or "")
        return f"{escape(fleet.name)} at {numbered(fleet.at)}".lstrip() if fleet else ""

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        squadron = menu.table.squadrons[menu.unit]
        if not squadron.strength:
            yield Choice(cls(squadron.tag, None), "Assign to")
            for fleet in menu.table.fleets_of(squadron.race):
                yield Choice(cls(squadron.tag, fleet.tag), "Assign to")

    @classmethod
    def last_choices(cls, menu: MenuContext) -> Iterator[Choice]:
        """Once this counter is assigned, its menu leads on to the next spare one."""
        table, squadron = menu.table, menu.table.squadrons[menu.unit]
        spares = [each for each in counters(table, squadron.race) if each.craft == squadron.craft and not each.fleet]
        if squadron.fleet and spares:
            for fleet in table.fleets_of(squadron.race):
                yield Choice(cls(spares[0].tag, fleet.tag), "Assign another counter")


def with_assignment(menu: MenuContext, order: Order) -> Order:
    """A squadron's menu choice, sent along with the draft's assignment, which may be only a suggestion."""
    assignment = menu.drafted(Assign)
    if assignment and assignment.fleet and menu.stage == "production":
        return Combined(menu.unit, (assignment, order))
    return order
