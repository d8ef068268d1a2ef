"""Step 5A: repairs (SEQ-14), and what follows from damage that is not mended."""

from bot.games.fullthrust.events import RepairTried
from bot.games.fullthrust.registry import SPECS
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.notices import not_followed
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.rules.repair_methods import repair_method
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System
lazy from bot.games.fullthrust.orders.repair import Repair
lazy from bot.games.fullthrust.orders.systems import open_orders


def repairable(ship: Ship) -> list[System]:
    """The systems that it could repair. Only threshold losses can be."""
    return [system for system in ship.systems if system.hits > system.wrecked and system.spec.repairable]


def has_repairs(table: Table, ship: Ship) -> bool:
    return bool(open_orders(table, ship, "repairs") or (repairable(ship) and repair_method(ship).budget(ship)))


def has_choice(table: Table, ship: Ship) -> bool:
    if open_orders(table, ship, "repairs"):
        return True
    damaged, method = repairable(ship), repair_method(ship)
    return len(damaged) > 1 and method.budget(ship) < sum(method.efforts(system)[0] for system in damaged)


def roll_repairs(context: StepContext) -> None:
    """Roll one die for each system under repair. A drive regains one step."""
    for order in context.given(Repair):
        ship, effort = context.table.ships[order.unit], order.parties or 0
        method = repair_method(ship)
        if not method.budget(ship):
            not_followed(context, order, "Its earlier repairs used the last biomass that it could spare.")
            continue
        system, roll = ship.system(order.system), context.roll(D6, "repair", order.unit, order.system)
        fixed = roll.score in method.faces(effort)
        context.tell(RepairTried(order.unit, order.system, effort, roll, fixed))
        if fixed:
            ship.mend(system)
            ship.consumed += method.biomass


def after_repairs(context: StepContext) -> None:
    for ship in context.table.flying_ships():
        for spec in SPECS.values():
            spec.after_repairs(context, ship)
