"""Repairing and building ships (CW-8, CW-9)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.text import code, count
from bot.games.campaign.events import Built, Repaired
from bot.games.campaign.hexes import numbered
from bot.games.campaign.orders import Build, Repair
from bot.games.campaign.rules.economy import pay
from bot.games.campaign.rules.fleets import new_ships, next_tag, refilled, slowest
from bot.games.campaign.rules.supply import has_role, supplied, supply_grid
from bot.games.campaign.rules.turn import TurnContext
from bot.games.campaign.ship_lists import pieces, select, written
from bot.games.campaign.state import Fleet, Race, Ship, Table


def repair_points(table: Table, race: str) -> set[int]:
    """Where the race's ships can be repaired: at its alliance's capitals, bases and docks."""
    alliance = table.alliance(race)
    capitals = (each.capital for each in table.members(alliance) if table.worlds[each.capital].owner == each.name)
    return {*capitals, *(fleet.at for fleet in table.friends(alliance) if has_role(table, fleet, "base", "frd"))}


def can_repair(table: Table, fleet: Fleet) -> bool:
    return (
        any(ship.crippled for ship in fleet.ships)
        and fleet.at in repair_points(table, fleet.race)
        and supplied(table, fleet)
    )


def repair_cost(table: Table, ships: Iterable[Ship]) -> float:
    return table.economy.repair * sum(table.factors(ship).defence for ship in ships)


def repair(turn: TurnContext, order: Repair) -> None:
    table, fleet = turn.table, turn.fleet(order.unit)
    cripples = [replace(ship, group=0) for ship in fleet.ships if ship.crippled]
    if order.ships == ():
        return
    if not cripples:
        raise Illegal(f"**{fleet.tag}** has no cripples.")
    if not can_repair(table, fleet):
        raise Illegal(f"CW-8: repairs need supply, and a capital, base or dock. **{fleet.tag}** lacks them.")
    chosen: list[Ship] = []
    if order.ships:
        chosen = select(table, cripples, order.ships, fleet.race, f"**{fleet.tag}**'s cripples")
    else:
        for ship in sorted(cripples, key=lambda ship: -table.design(ship).front.defence):
            if repair_cost(table, [*chosen, ship]) <= table.races[fleet.race].ep:
                chosen.append(ship)
    cost = repair_cost(table, chosen or cripples)
    left = pay(table, fleet.race, cost, "That repair")
    mended = {ship.id for ship in chosen}
    table.update_ships(fleet.tag, (replace(ship, crippled=False) for ship in fleet.ships if ship.id in mended))
    listing = written(table, (replace(ship, crippled=False) for ship in chosen), fleet.race)
    turn.tell(Repaired(fleet.race, cost, left, listing, fleet.tag))


def price(table: Table, ships: Iterable[Ship]) -> float:
    total = 0.0
    for design in (table.designs[key] for ship in ships for key in (ship.design, *ship.pods)):
        if design.cost is None or not (design.speed or design.role == "pod"):
            raise Illegal(f"{code(design.code)} cannot be built in this campaign.")
        total += design.cost
    return total


def can_build(table: Table, name: str) -> bool:
    capital = table.races[name].capital
    return capital in supply_grid(table, name).points and not table.enemies(table.alliance(name), capital)


def build(turn: TurnContext, order: Build) -> None:
    table = turn.table
    race = table.race_of(order.unit)
    if not order.ships:
        return
    if not can_build(table, race.name):
        raise Illegal(f"CW-9: nothing is built while the enemy is at the capital, {numbered(race.capital)}.")
    for pick in order.ships:
        if pick.captured or pick.race not in (None, race.name) or any(crippled for _, crippled in pick.members):
            raise Illegal(f"{race.name} builds only its own ships, and builds them whole.")
    ships = new_ships(table, race.name, order.ships)
    if race.built + len(ships) > race.shipyard:
        raise Illegal(f"CW-9: {race.name}'s shipyard builds {count(race.shipyard, 'ship')} a turn, not {len(ships)}.")
    left = pay(table, race.name, price(table, ships), "That")
    table.races[race.name] = replace(table.races[race.name], built=race.built + len(ships))
    batches: dict[int, list[Ship]] = {}
    for piece in pieces(ships):
        batches.setdefault(slowest(table, piece), []).extend(piece)
    for batch in batches.values():
        turn.tell(
            Built(race.name, price(table, batch), left, written(table, batch), _add_to_fleet(table, race, batch).tag)
        )


def _add_to_fleet(table: Table, race: Race, ships: Sequence[Ship]) -> Fleet:
    """New ships join the first fleet of their own speed at the capital, or form one, so that none slows another."""
    at_home = (each for each in table.fleets_of(race.name) if each.at == race.capital and not each.support)
    fleet = next((each for each in at_home if slowest(table, each.ships) == slowest(table, ships)), None)
    fleet = fleet or Fleet(next_tag(table, race.name), "", race.name, race.capital, ())
    return table.put(replace(fleet, ships=(*fleet.ships, *ships)))


def refill(turn: TurnContext) -> None:
    """Supplied carriers replace their own fighters free. Casual squadrons never do (5H.13)."""
    table = turn.table
    for fleet in list(table.fleets.values()):
        ships = tuple(refilled(table, ship) for ship in fleet.ships)
        if ships != fleet.ships and supplied(table, fleet):
            table.put(replace(fleet, ships=ships))
