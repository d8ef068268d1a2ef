"""Repairing and building ships (CW-8, CW-9)."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.text import code
from bot.games.campaign.components import Fleet, Ship
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.fleets import refilled
from bot.games.campaign.rules.supply import hexes_with, supplied, supply_grid
from bot.games.campaign.state import Table


def repair_points(table: Table, race: str) -> frozenset[int]:
    """Where the race's ships can be repaired: at its alliance's capitals, bases and docks."""
    alliance = table.alliance(race)
    capitals = (each.capital for each in table.members(alliance) if table.worlds[each.capital].owner == each.name)
    return hexes_with(table, table.friends(alliance), "base", "frd").union(capitals)


def can_repair(table: Table, fleet: Fleet) -> bool:
    return (
        any(ship.crippled for ship in fleet.ships)
        and fleet.at in repair_points(table, fleet.race)
        and supplied(table, fleet)
    )


def repair_cost(table: Table, ships: Iterable[Ship]) -> float:
    return table.economy.repair * sum(table.factors(ship).defence for ship in ships)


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


def refill(turn: TurnContext) -> None:
    """Supplied carriers replace their own fighters free. Casual squadrons never do (5H.13)."""
    table = turn.table
    for fleet in list(table.fleets.values()):
        ships = tuple(refilled(table, ship) for ship in fleet.ships)
        if ships != fleet.ships and supplied(table, fleet):
            table.put(replace(fleet, ships=ships))
