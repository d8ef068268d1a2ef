"""`KH1 transfer 2 from K3`: heavy fighters pass between a squadron and a carrier, base or squadron (5H.25)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Choice, Order
from bot.core.text import count
from bot.games.campaign.components import Fleet, Squadron
from bot.games.campaign.events import Transferred
from bot.games.campaign.hexes import numbered
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.assign import with_assignment
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.orders.parsing import read_number
from bot.games.campaign.rules.capacity import FULL_SQUADRON, room
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.squadrons import (
    assigned_fleet,
    carriers,
    change_berthed,
    check_room,
    free_berths,
    partners,
)
from bot.games.campaign.rules.supply import supplied
from bot.games.campaign.stages import ROUND
from bot.games.campaign.state import Table


@dataclass(frozen=True, slots=True)
class Transfer(CampaignOrder):
    number: int | None  # None is as many as can go
    way: Literal["to", "from"]
    other: str  # a fleet, a base or another squadron
    kind = "transfer"
    verbs = ("transfer",)
    given_to = ("squadron",)
    answers = ("production", "movement", "transfers")
    single_use = True

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        number = None if words.keyword("all") else read_number(words, f"{unit} transfer 2 from K3")
        if number == 0 or not (way := words.keyword("to", "from")):
            raise Unreadable(f"Write `{unit} transfer 2 from <fleet>`, or `{unit} transfer all to <fleet>`.")
        return cls(unit, number, "to" if way == "to" else "from", words.unit().tag)

    def words(self) -> tuple[object, ...]:
        return "transfer", self.number or "all", self.way, self.other

    @property
    def slot(self) -> str:
        return self.other

    def carry_out(self, turn: TurnContext) -> None:
        table, squadron = turn.table, turn.table.squadrons[self.unit]
        other = table.squadrons.get(self.other) or turn.fleet(self.other)
        _check_partners(turn, squadron, other)
        if table.stage in ROUND and table.stage != "transfers":
            return  # the round's losses will change what each holds
        giver, taker = (squadron, other) if self.way == "to" else (other, squadron)
        held, free = _load_and_room(table, giver, squadron.race)[0], _load_and_room(table, taker, squadron.race)[1]
        if isinstance(other, Squadron) and isinstance(taker, Squadron) and other.fleet == squadron.fleet:
            free = FULL_SQUADRON - taker.strength  # the fleet's load does not change
        number = self.number or min(held, free)
        if number > held:
            raise Illegal(f"5H.25: **{giver.tag}** has {count(held, 'heavy fighter')}, not {number}.")
        if number > free:
            if isinstance(taker, Squadron):
                check_room(table, taker, number)
            raise Illegal(f"5H.25: **{taker.tag}** has {count(free, 'free berth')}, not {number}.")
        for unit, change in ((giver, -number), (taker, number)):
            if isinstance(unit, Squadron):
                table.squadrons[unit.tag] = replace(unit, strength=unit.strength + change)
            else:
                change_berthed(table, unit, squadron.race, change)
        if number:
            turn.tell(Transferred(number, giver.tag, taker.tag))
        else:
            why = f"**{taker.tag}** has no room" if held else f"**{giver.tag}** has no heavy fighters"
            raise Illegal(f"5H.25: {why}.")

    def intention(self, table: Table) -> str:
        return "once, after the next round, if there are fighters and room then"

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        for other in partners(menu.table, menu.table.squadrons[menu.unit]):
            for number in (None, *range(1, FULL_SQUADRON)):
                yield Choice(with_assignment(menu, cls(menu.unit, number, "from", other)), "Transfer")
                yield Choice(with_assignment(menu, cls(menu.unit, number, "to", other)), "Transfer")


def _check_partners(turn: TurnContext, squadron: Squadron, other: Squadron | Fleet) -> None:
    table = turn.table
    fleet, theirs = assigned_fleet(table, squadron), other if isinstance(other, Fleet) else assigned_fleet(table, other)
    if other == squadron or any(isinstance(each, Squadron) and each.craft != "heavy" for each in (squadron, other)):
        raise Illegal("5H.25: heavy fighters pass between a squadron and a carrier, a base or another squadron.")
    berths = isinstance(other, Fleet) and carriers(table, other, squadron.race)
    if other.race != squadron.race and not berths:
        raise Illegal(f"5H.25: heavy fighters stay within their race, and **{other.tag}** is {other.race}'s.")
    if theirs.at != fleet.at:
        raise Illegal(f"5H.25: **{other.tag}** is at {numbered(theirs.at)}, and the squadron at {numbered(fleet.at)}.")
    if isinstance(other, Fleet) and not berths:
        raise Illegal(f"5H.25: **{other.tag}** has no {other.race} carrier or base that can operate heavy fighters.")
    if not supplied(table, fleet) or (isinstance(other, Squadron) and not supplied(table, theirs)):
        raise Illegal(f"5H.23: **{squadron.tag}** is out of supply, so it cannot function.")


def _load_and_room(table: Table, unit: Squadron | Fleet, race: str) -> tuple[int, int]:
    """How many heavy fighters it has, and how many more it could take."""
    if isinstance(unit, Squadron):
        return unit.strength, room(table, unit)
    ships = carriers(table, unit, race)
    return sum(ship.heavy for ship in ships), sum(free_berths(table, ship) for ship in ships)
