"""`K build D7, 2xF5`: new ships at the capital (CW-9)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count
from bot.games.campaign.components import Fleet, Race, Ship
from bot.games.campaign.events import Built
from bot.games.campaign.hexes import numbered
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.economy import pay
from bot.games.campaign.rules.fleets import new_ships, next_tag, slowest
from bot.games.campaign.rules.production import can_build, price
from bot.games.campaign.ship_lists import Pick, comma_separated, pieces, read_list, with_one, write_list
from bot.games.campaign.state import Table

MOST_COMBINED = 20  # classes that autocomplete offers in numbers and in pairs, since their pairs grow as the square


@dataclass(frozen=True, slots=True)
class Build(CampaignOrder):
    ships: tuple[Pick, ...]
    kind = "build"
    verbs = ("build",)
    given_to = ("race",)
    answers = ("production",)

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        return cls(unit, () if words.keyword("none", "nothing") else read_list(words.table, words.remainder()))

    def words(self) -> tuple[object, ...]:
        return "build", comma_separated(self.ships) or "none"

    @property
    def is_idle(self) -> bool:
        return not self.ships

    def carry_out(self, turn: TurnContext) -> None:
        table = turn.table
        race = table.race_of(self.unit)
        if not self.ships:
            return
        if not can_build(table, race.name):
            raise Illegal(f"CW-9: nothing is built while the enemy is at the capital, {numbered(race.capital)}.")
        for pick in self.ships:
            if pick.captured or pick.race not in (None, race.name) or any(crippled for _, crippled in pick.members):
                raise Illegal(f"{race.name} builds only its own ships, and builds them whole.")
        ships = new_ships(table, race.name, self.ships)
        if race.built + len(ships) > race.shipyard:
            raise Illegal(
                f"CW-9: {race.name}'s shipyard builds {count(race.shipyard, 'ship')} a turn, not {len(ships)}."
            )
        left = pay(table, race.name, price(table, ships), "That")
        table.races[race.name] = replace(table.races[race.name], built=race.built + len(ships))
        batches: dict[int, list[Ship]] = {}
        for piece in pieces(ships):
            batches.setdefault(slowest(table, piece), []).extend(piece)
        for batch in batches.values():
            fleet = _add_to_fleet(table, race, batch)
            turn.tell(Built(race.name, price(table, batch), left, write_list(table, batch), fleet.tag))

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        tag, race = menu.unit, menu.table.race_of(menu.unit)
        picks = buildable(menu.table, race)
        yield Choice(cls(tag, ()), "Start a build")
        yield from (Choice(cls(tag, (pick,)), "Start a build") for pick in picks)
        drafted = menu.drafted(cls)
        if drafted and drafted.ships:
            yield from (Choice(cls(tag, with_one(drafted.ships, pick)), "Add a ship") for pick in picks)
        for number in range(2, race.shipyard + 1):
            yield from (Choice(cls(tag, (Pick(pick.members, number),))) for pick in picks[:MOST_COMBINED])
        yield from (Choice(cls(tag, pair)) for pair in permutations(picks[:MOST_COMBINED], 2))


def buildable(table: Table, race: Race) -> list[Pick]:
    """What a race can build: its groups, and then its classes, the dearest first."""
    designs = (table.designs[key] for key in race.designs.values())
    costs = {each.code: each.cost for each in designs if each.cost is not None and each.speed}
    groups = [members.split() for members in table.groups.values() if set(members.split()) <= set(costs)]
    counters = [*groups, *([code] for code in sorted(costs, key=lambda code: -costs[code]))]
    return [Pick(tuple((code, False) for code in codes)) for codes in counters]


def _add_to_fleet(table: Table, race: Race, ships: Sequence[Ship]) -> Fleet:
    """Put new ships in the first fleet of their speed at the capital, or in a new one, so that none is slowed."""
    at_home = (each for each in table.fleets_of(race.name) if each.at == race.capital and not each.support)
    fleet = next((each for each in at_home if slowest(table, each.ships) == slowest(table, ships)), None)
    fleet = fleet or Fleet(next_tag(table, race.name), "", race.name, race.capital, ())
    return table.put(replace(fleet, ships=(*fleet.ships, *ships)))
