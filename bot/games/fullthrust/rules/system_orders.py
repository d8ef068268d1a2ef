"""Steps 2A and 2B: power is split, and the orders of ships' systems take effect."""

from bot.games.fullthrust.events import PowerSplit
from bot.games.fullthrust.registry import SPECS
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.power import allocate
lazy from bot.games.fullthrust.orders.systems import Switch


def carry_out(context: StepContext) -> None:
    table = context.table
    for ship in table.flying_ships():
        if ship.traits.uses_power:
            power = ship.power = allocate(ship, [order for order in context.orders if order.unit == ship.tag])
            context.tell(PowerSplit(ship.tag, power.move, power.attack, power.defence, power.repair))
    for order in context.given(Switch):
        if order.number:
            order.apply(context, table.ships[order.unit])


def after_movement(context: StepContext) -> None:
    for spec in SPECS.values():
        spec.after_movement(context)
