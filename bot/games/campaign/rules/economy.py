"""Income, upkeep and the support of ships far from home (CW-3, CW-7)."""

import math
from dataclasses import replace

from bot.core.errors import Illegal
from bot.games.campaign.components import Fleet
from bot.games.campaign.events import CutOff, Earned, Supported, SupportEnded
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.supply import supplied, supply_grid
from bot.games.campaign.state import Table


def pay(table: Table, race: str, cost: float, what: str) -> float:
    """Take a cost from a race's EP, or refuse. Returns what is left."""
    payer = table.races[race]
    if cost > payer.ep:
        raise Illegal(f"{what} costs {cost:g} EP, and {race} has {payer.ep:g} by then.")
    table.races[race] = replace(payer, ep=payer.ep - cost)
    return payer.ep - cost


def income(table: Table, race: str) -> list[tuple[str, float]]:
    """A race's income by source. Only what is linked to the capital pays, and no province with an enemy in it."""

    def share(amount: float, home: str) -> float:
        return amount if home == race else math.floor(4 * amount * table.economy.captured) / 4

    reached, raided = supply_grid(table, race), {fleet.at for fleet in table.enemies(table.alliance(race))}
    worlds = (world for world in table.worlds.values() if world.owner == race and world.at in reached.points)
    provinces = (
        each
        for each in table.provinces
        if each.owner == race and raided.isdisjoint(each.hexes) and not reached.area.isdisjoint(each.hexes)
    )
    return [
        ("worlds", sum(share(world.income, world.home) for world in worlds)),
        ("provinces", sum(share(table.economy.province, each.home) for each in provinces)),
    ]


def collect(turn: TurnContext) -> None:
    table = turn.table
    for race in table.members(table.mover):
        sources = income(table, race.name)
        earned = sum(amount for _, amount in sources)
        table.races[race.name] = replace(race, ep=race.ep + earned, built=0)
        turn.tell(Earned(race.name, earned, tuple(sources), race.ep + earned))
    for fleet in table.friends(table.mover):
        _pay_upkeep(turn, fleet)


def support_bill(table: Table, fleet: Fleet) -> tuple[str, int]:
    """Who pays for the fleet's ships, and for how many. Allied ships in a race's own fleet are adopted ones."""
    if fleet.support:
        return (fleet.host if fleet.support == "adopted" and fleet.host else fleet.race), len(fleet.ships)
    return fleet.race, sum(ship.race != fleet.race and not ship.captured for ship in fleet.ships)


def _pay_upkeep(turn: TurnContext, fleet: Fleet) -> None:
    table = turn.table
    payer, ships = support_bill(table, fleet)
    cost, funds = ships * table.economy.support, table.races[payer].ep
    if fleet.host and (cost > funds or table.races[fleet.host].conceded):
        table.put(replace(fleet, support=None, host=None))
        turn.tell(SupportEnded(fleet.tag, unpaid=not table.races[fleet.host].conceded))
    elif cost := min(cost, funds):
        turn.tell(Supported(payer, cost, pay(table, payer, cost, "Upkeep"), fleet.tag, "upkeep", fleet.host))


def check_supply(turn: TurnContext) -> None:
    """Record which fleets begin the turn in supply, and clear every fleet's movement."""
    table = turn.table
    for fleet in list(table.fleets.values()):
        began_in_supply = supplied(table, fleet)
        if fleet.began_in_supply and not began_in_supply:
            turn.tell(CutOff(fleet.tag, tuple(each.tag for each in table.aboard(fleet) if each.strength)))
        table.put(replace(fleet, began_in_supply=began_in_supply, wake=(), moved=0, halted=False, fought=False))
