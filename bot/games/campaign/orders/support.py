"""`K1 expedition`, `K1 adopt` and `K1 recall`: drawing supply from an ally's grid (CW-7)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.games.campaign.components import Fleet
from bot.games.campaign.events import Supported, SupportEnded
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.economy import pay, support_bill
from bot.games.campaign.rules.supply import supplied


@dataclass(frozen=True, slots=True)
class Support(CampaignOrder):
    how: Literal["expedition", "adopted"] | None
    host: str | None = None
    kind = "support"
    verbs = ("expedition", "adopt", "recall")
    synonyms: ClassVar[Mapping[str, str]] = {"adopted": "adopt"}
    answers = ("production",)

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        if verb == "recall":
            return cls(unit, None)
        words.keyword("by", "through", "with", "via")
        host = words.table.race_of(words.unit().tag).name if words else None
        return cls(unit, "adopted" if verb == "adopt" else "expedition", host)

    def words(self) -> tuple[object, ...]:
        return {"expedition": "expedition", "adopted": "adopt", None: "recall"}[self.how], self.host

    def carry_out(self, turn: TurnContext) -> None:
        table, fleet = turn.table, turn.fleet(self.unit)
        if self.how is None:
            if not fleet.support:
                raise Illegal(f"**{fleet.tag}** is neither adopted nor an expedition.")
            fleet = table.put(replace(fleet, support=None, host=None))
            turn.tell(SupportEnded(fleet.tag, unpaid=False))
        else:
            fleet = _declare(turn, fleet, self)
        table.put(replace(fleet, began_in_supply=supplied(table, fleet)))

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        table, tag = menu.table, menu.unit
        if tag not in table.fleets:
            return
        for ally in table.members(table.race_of(tag).alliance):
            yield Choice(cls(tag, "expedition", ally.name), "Support")
            yield Choice(cls(tag, "adopted", ally.name), "Support")
        yield Choice(cls(tag, None), "Support")


def _declare(turn: TurnContext, fleet: Fleet, order: Support) -> Fleet:
    table, how = turn.table, order.how or ""
    allies = [race.name for race in table.members(table.alliance(fleet.race)) if race.name != fleet.race]
    host = order.host or (allies[0] if len(allies) == 1 else None)
    if host not in allies:
        raise Illegal(f"Name the ally: {' or '.join(allies)}." if allies else f"{fleet.race} has no ally.")
    if squadron := next(iter(table.aboard(fleet)), None):
        raise Illegal(
            f"5H.26: a casual squadron cannot be adopted or go with an expedition, and **{squadron.tag}** is with"
            f" **{fleet.tag}**. Split the fleet first, or release the counter once it is empty."
        )
    if table.is_fixed(fleet) or (fleet.support, fleet.host) == (order.how, host):
        raise Illegal(f"**{fleet.tag}** {'is a base' if table.is_fixed(fleet) else 'has that support already'}.")
    fleet = table.put(replace(fleet, support=order.how, host=host))
    payer, ships = support_bill(table, fleet)
    alike = (each for each in table.fleets.values() if (each.support or "adopted") == how)
    total = sum(number for who, number in (support_bill(table, each) for each in alike) if who == payer)
    if total > table.economy.supported_ships:
        raise Illegal(f"CW-7: {payer} can support {table.economy.supported_ships} such ships, and that makes {total}.")
    cost = ships * table.economy.support
    turn.tell(Supported(payer, cost, pay(table, payer, cost, "Its support"), fleet.tag, how, host))
    return fleet
