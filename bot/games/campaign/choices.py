"""The orders worth offering in menus and autocomplete. `legality.amend` weeds out those that would not work."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from bot.core.orders import Choice, Order
from bot.games.campaign import orders
from bot.games.campaign.drafting import Together
from bot.games.campaign.events import Detached
from bot.games.campaign.grid import distance
from bot.games.campaign.legality import after
from bot.games.campaign.lists import Pick, pick_of, pieces, read_list, written
from bot.games.campaign.names import is_race
from bot.games.campaign.rules import directed, retreat, squadrons
from bot.games.campaign.rules.battles import foe
from bot.games.campaign.rules.capacity import FULL_SQUADRON
from bot.games.campaign.rules.decisions import partners
from bot.games.campaign.rules.forces import Muster
from bot.games.campaign.rules.movement import havens, hexes_left, open_ways
from bot.games.campaign.state import Camp, Fleet, Race, Squadron, Table, View


def choices(view: View, stage: str, unit: str, draft: Sequence[Order]) -> Iterator[Choice]:
    table = after(view, [order for order in draft if order.unit != unit]) if stage == "production" else view.table
    own = [order for order in draft if order.unit == unit]
    if unit in table.squadrons:
        yield from _squadron(table, stage, table.squadrons[unit], own)
    elif is_race(unit):
        yield from _builds(table, table.race_of(unit), own)
    elif unit in table.camps and stage in orders.ROUND:
        yield from _battle(table, stage, table.camps[unit])
    elif fleet := table.fleets.get(unit):
        yield from {"production": _upkeep, "movement": _moves}.get(stage, _retrogrades)(table, fleet)
        yield from _detachment(view, fleet, draft) if stage == "movement" else ()


def buildable(table: Table, race: Race) -> list[Pick]:
    """Its groups, and then its classes, the dearest first."""
    designs = (table.designs[key] for key in race.designs.values())
    costs = {each.code: each.cost for each in designs if each.cost is not None and each.speed}
    groups = [members.split() for members in table.groups.values() if set(members.split()) <= set(costs)]
    counters = [*groups, *([code] for code in sorted(costs, key=lambda code: -costs[code]))]
    return [Pick(tuple((code, False) for code in codes)) for codes in counters]


def _builds(table: Table, race: Race, own: Sequence[Order]) -> Iterator[Choice]:
    """By menu, a build is put together a ship at a time."""
    tag, picks = race.tag, buildable(table, race)
    yield from (Choice(orders.Build(tag, ships), "Start a build") for ships in ((), *((pick,) for pick in picks)))
    if drafted := next((order.ships for order in own if isinstance(order, orders.Build)), ()):
        yield from (Choice(orders.Build(tag, _with_one(drafted, pick)), "Add a ship") for pick in picks)
    for number in range(2, race.shipyard + 1):
        yield from (Choice(orders.Build(tag, (replace(pick, count=number),))) for pick in picks)
    yield from (Choice(orders.Build(tag, pair)) for pair in permutations(picks, 2))


def _with_one(ships: Sequence[Pick], pick: Pick) -> tuple[Pick, ...]:
    same = [each for each in ships if replace(each, count=1) == pick]
    return *(each for each in ships if each not in same), replace(pick, count=1 + sum(each.count for each in same))


def _squadron(table: Table, stage: str, squadron: Squadron, own: Sequence[Order]) -> Iterator[Choice]:
    tag = squadron.tag
    if stage == "production":
        for fleet in (None, *(fleet.tag for fleet in table.fleets_of(squadron.race))):
            yield Choice(orders.Assign(tag, fleet), "Assign to")
        # The draft's assignment may be only a suggestion, so it is sent along.
        assigned = [order for order in own if isinstance(order, orders.Assign) and order.fleet]
        for buy in (orders.Buy(tag, number) for number in range(FULL_SQUADRON, -1, -1)):
            yield Choice(Together(tag, (*assigned, buy)) if assigned else buy, "Buy")
    elif not squadron.strength:
        fleets = (fleet.tag for fleet in table.fleets_of(squadron.race) if fleet.tag != squadron.fleet)
        yield from (Choice(orders.Assign(tag, fleet)) for fleet in fleets)
    for other in partners(table, squadron):
        for number in (None, *range(1, FULL_SQUADRON)):
            yield Choice(orders.Transfer(tag, number, "from", other), "Transfer")
            yield Choice(orders.Transfer(tag, number, "to", other), "Transfer")
    yield Choice(orders.Hold(tag, fleet=False), "Transfer" if stage == "transfers" else None)


def _upkeep(table: Table, fleet: Fleet) -> Iterator[Choice]:
    tag = fleet.tag
    if cripples := [replace(ship, group=0) for ship in fleet.ships if ship.crippled]:
        one_each = dict.fromkeys((pick_of(table, (ship,), fleet.race),) for ship in cripples)
        yield from (Choice(orders.Repair(tag, ships), "Repair") for ships in (None, (), *one_each))
    for number in range(squadrons.berths_to_buy(table, fleet), 0, -1):
        yield Choice(orders.Buy(tag, number), "Refill berths")
    for ally in table.members(table.alliance(fleet.race)):
        yield Choice(orders.Support(tag, "expedition", ally.name), "Support")
        yield Choice(orders.Support(tag, "adopted", ally.name), "Support")
    yield Choice(orders.Support(tag, None), "Support")


def _places(table: Table, fleet: Fleet) -> list[int]:
    """Those with something in them, and then the nearest."""
    alliance = table.alliance(fleet.race)
    reach = [at for at in open_ways(table, fleet, fleet.at, hexes_left(table, fleet)) if at != fleet.at]
    enemies, occupied = {each.at for each in table.enemies(alliance)}, {each.at for each in table.fleets.values()}
    reach.sort(
        key=lambda at: (at not in enemies, at not in table.worlds, at not in occupied, distance(fleet.at, at), at)
    )
    return reach


def _moves(table: Table, fleet: Fleet) -> Iterator[Choice]:
    tag = fleet.tag
    yield Choice(orders.Hold(tag), "Move to")
    yield from (Choice(orders.Move(tag, (at,)), "Move to") for at in _places(table, fleet))
    for other in table.friends(table.alliance(fleet.race)):
        yield Choice(orders.Join(tag, other.tag), "Join or split")
    for piece in dict.fromkeys(pick_of(table, piece, fleet.race) for piece in pieces(fleet.ships)):
        yield Choice(orders.Split(tag, (piece,)), "Join or split")
    for when in ("stronger", "always", "never", None):
        yield Choice(orders.React(tag, when), "React in enemy turns")


def _detachment(view: View, fleet: Fleet, draft: Sequence[Order]) -> Iterator[Choice]:
    """The last fleet that this one splits off is ordered from its menus."""
    splits = (order for order in draft if isinstance(order, orders.Split) and order.unit == fleet.tag)
    formed = [event.fleet for order in splits for event in order.effects if isinstance(event, Detached)]
    table = after(view, [order for order in draft if order.unit not in formed[-1:]]) if formed else view.table
    if part := next((table.fleets[tag] for tag in formed[-1:] if tag in table.fleets), None):
        yield from (Choice(orders.Move(part.tag, (at,)), f"Move {part.tag} to") for at in _places(table, part))


def _retrogrades(table: Table, fleet: Fleet) -> Iterator[Choice]:
    yield Choice(orders.Hold(fleet.tag), "Pull back to")
    yield from (Choice(orders.Retrograde(fleet.tag, at), "Pull back to") for at in havens(table, fleet))


def _battle(table: Table, stage: str, camp: Camp) -> Iterator[Choice]:
    tag, muster = camp.lead, Muster(table, camp)
    aboard = [each.tag for fleet in muster.fleets for each in table.aboard(fleet) if each.strength]
    race = table.race_of(tag).name
    if stage == "forces":
        yield Choice(orders.Force(tag), "Battle force")
        yield from (Choice(orders.Intensity(tag, level), "Intensity") for level in (None, 1, 2, 3, 4))
        yield from (Choice(orders.Force(tag, (), (each,)), "Battle force") for each in aboard)
        if muster.mobile:
            whole = read_list(table, written(table, muster.mobile, race))
            yield from (Choice(orders.Force(tag, (pick,)), "Battle force") for pick in whole)
    elif stage == "directed":
        yield from (Choice(orders.Direct(tag, targets), "Direct damage at") for targets in (None, ()))
        yield from (Choice(order, "Direct damage at") for order in dict.fromkeys(_targets(table, camp)))
    elif stage == "losses":
        yield from (Choice(orders.Take(tag, (), habit), "Losses") for habit in ("spread", "fighters", "sacrifice"))
        hulls = dict.fromkeys(
            pick_of(table, (replace(ship, pods=()),), race) for ship in (*muster.mobile, *muster.fixed)
        )
        yield from (Choice(orders.Take(tag, (orders.Craft(each),)), "Losses") for each in aboard)
        yield from (Choice(orders.Take(tag, (hull,)), "Losses") for hull in hulls)
    elif stage == "retreat":
        yield from (Choice(orders.Retreat(tag, nerve), "Retreat") for nerve in ("never", "outgunned", "weaker", "now"))
        yield from (Choice(orders.Retreat(tag, rounds=rounds), "Retreat") for rounds in (2, 3))
        yield from (Choice(orders.Retreat(tag, to=at), "Retreat") for at in retreat.ways_out(table, camp))


def _targets(table: Table, camp: Camp) -> Iterator[Order]:
    enemy = foe(table, camp)
    if enemy.owed is not None:
        yield from (directed.order_for(table, camp, aim) for aim in directed.affordable(table, camp))
        return
    for piece in pieces(ship for fleet in table.friends(enemy.alliance, enemy.at) for ship in fleet.ships):
        yield from (orders.Direct(camp.lead, (pick_of(table, piece),), kill) for kill in (False, True))
