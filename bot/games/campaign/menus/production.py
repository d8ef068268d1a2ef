"""Choices for building, repair, support and squadrons."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from bot.core.orders import Choice, Order
from bot.games.campaign import orders
from bot.games.campaign.drafting import Combined
from bot.games.campaign.rules import squadrons
from bot.games.campaign.rules.capacity import FULL_SQUADRON
from bot.games.campaign.rules.decisions import partners
from bot.games.campaign.ship_lists import Pick, pick_of, with_one
from bot.games.campaign.state import Fleet, Race, Squadron, Table

MOST_COMBINED = 20  # classes that autocomplete offers in numbers and in pairs, since their pairs grow as the square


def buildable(table: Table, race: Race) -> list[Pick]:
    """Its groups, and then its classes, the dearest first."""
    designs = (table.designs[key] for key in race.designs.values())
    costs = {each.code: each.cost for each in designs if each.cost is not None and each.speed}
    groups = [members.split() for members in table.groups.values() if set(members.split()) <= set(costs)]
    counters = [*groups, *([code] for code in sorted(costs, key=lambda code: -costs[code]))]
    return [Pick(tuple((code, False) for code in codes)) for codes in counters]


def builds(table: Table, race: Race, own: Sequence[Order]) -> Iterator[Choice]:
    tag, picks = race.tag, buildable(table, race)
    yield from (Choice(orders.Build(tag, ships), "Start a build") for ships in ((), *((pick,) for pick in picks)))
    if drafted := next((order.ships for order in own if isinstance(order, orders.Build)), ()):
        yield from (Choice(orders.Build(tag, with_one(drafted, pick)), "Add a ship") for pick in picks)
    for number in range(2, race.shipyard + 1):
        yield from (Choice(orders.Build(tag, (replace(pick, count=number),))) for pick in picks[:MOST_COMBINED])
    yield from (Choice(orders.Build(tag, pair)) for pair in permutations(picks[:MOST_COMBINED], 2))


def for_squadron(table: Table, stage: str, squadron: Squadron, own: Sequence[Order]) -> Iterator[Choice]:
    tag = squadron.tag
    if not squadron.strength:
        for fleet in (None, *(fleet.tag for fleet in table.fleets_of(squadron.race))):
            yield Choice(orders.Assign(tag, fleet), "Assign to")
    # The draft's assignment may be only a suggestion, so it is sent along.
    assigned = [order for order in own if isinstance(order, orders.Assign) and order.fleet]

    def with_assignment(order: Order) -> Order:
        return Combined(tag, (*assigned, order)) if assigned and stage == "production" else order

    if stage == "production":
        for number in range(FULL_SQUADRON, -1, -1):
            yield Choice(with_assignment(orders.Buy(tag, number)), "Buy")
    for other in partners(table, squadron):
        for many in (None, *range(1, FULL_SQUADRON)):
            yield Choice(with_assignment(orders.Transfer(tag, many, "from", other)), "Transfer")
            yield Choice(with_assignment(orders.Transfer(tag, many, "to", other)), "Transfer")
    spare = (
        each for each in squadrons.counters(table, squadron.race) if each.craft == squadron.craft and not each.fleet
    )
    if squadron.fleet and (another := next(spare, None)):
        for each in table.fleets_of(squadron.race):
            yield Choice(orders.Assign(another.tag, each.tag), "Assign another counter")
    yield Choice(orders.Hold(tag, fleet=False), None if stage == "production" else "Transfer")


def upkeep(table: Table, fleet: Fleet, own: Sequence[Order]) -> Iterator[Choice]:
    tag = fleet.tag
    if cripples := [replace(ship, group=0) for ship in fleet.ships if ship.crippled]:
        picks = dict.fromkeys(pick_of(table, (ship,), fleet.race) for ship in cripples)
        lists: list[tuple[Pick, ...] | None] = [None, (), *((pick,) for pick in picks)]
        if drafted := next((order.ships for order in own if isinstance(order, orders.Repair)), None):
            lists += [with_one(drafted, pick) for pick in picks]
        yield from (Choice(orders.Repair(tag, ships), "Repair") for ships in lists)
    for number in range(squadrons.berths_to_buy(table, fleet), 0, -1):
        yield Choice(orders.Buy(tag, number), "Refill berths")
    for ally in table.members(table.alliance(fleet.race)):
        yield Choice(orders.Support(tag, "expedition", ally.name), "Support")
        yield Choice(orders.Support(tag, "adopted", ally.name), "Support")
    yield Choice(orders.Support(tag, None), "Support")
