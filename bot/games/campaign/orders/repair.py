"""`K1 repair all`: turn cripples back to their full side (CW-8)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.games.campaign.components import Ship
from bot.games.campaign.events import Repaired
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.economy import pay
from bot.games.campaign.rules.production import can_repair, repair_cost
from bot.games.campaign.ship_lists import Pick, comma_separated, pick_of, read_list, select, with_one, write_list


@dataclass(frozen=True, slots=True)
class Repair(CampaignOrder):
    ships: tuple[Pick, ...] | None = None  # None is all that can be paid for
    kind = "repair"
    verbs = ("repair",)
    answers = ("production",)

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        if words.keyword("all") or not words:
            return cls(unit)
        return cls(unit, () if words.keyword("none") else read_list(words.table, words.remainder()))

    def words(self) -> tuple[object, ...]:
        if self.ships is None:
            return "repair", "all"
        return "repair", comma_separated(self.ships) or "none"

    @property
    def is_idle(self) -> bool:
        return self.ships == ()

    def carry_out(self, turn: TurnContext) -> None:
        table, fleet = turn.table, turn.fleet(self.unit)
        cripples = [replace(ship, group=0) for ship in fleet.ships if ship.crippled]
        if self.ships == ():
            return
        if not cripples:
            raise Illegal(f"**{fleet.tag}** has no cripples.")
        if not can_repair(table, fleet):
            raise Illegal(f"CW-8: repairs need supply, and a capital, base or dock. **{fleet.tag}** lacks them.")
        chosen: list[Ship] = []
        if self.ships:
            chosen = select(table, cripples, self.ships, fleet.race, f"**{fleet.tag}**'s cripples")
        else:
            for ship in sorted(cripples, key=lambda ship: -table.design(ship).front.defence):
                if repair_cost(table, [*chosen, ship]) <= table.races[fleet.race].ep:
                    chosen.append(ship)
        cost = repair_cost(table, chosen or cripples)
        left = pay(table, fleet.race, cost, "That repair")
        mended = {ship.id for ship in chosen}
        table.update_ships(fleet.tag, (replace(ship, crippled=False) for ship in fleet.ships if ship.id in mended))
        listing = write_list(table, (replace(ship, crippled=False) for ship in chosen), fleet.race)
        turn.tell(Repaired(fleet.race, cost, left, listing, fleet.tag))

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        fleet = menu.table.fleets.get(menu.unit)
        if not fleet or not any(ship.crippled for ship in fleet.ships):
            return
        cripples = [replace(ship, group=0) for ship in fleet.ships if ship.crippled]
        picks = dict.fromkeys(pick_of(menu.table, (ship,), fleet.race) for ship in cripples)
        lists: list[tuple[Pick, ...] | None] = [None, (), *((pick,) for pick in picks)]
        drafted = menu.drafted(cls)
        if drafted and drafted.ships:
            lists += [with_one(drafted.ships, pick) for pick in picks]
        yield from (Choice(cls(fleet.tag, ships), "Repair") for ships in lists)
