"""Step 5A: where the damage control parties go."""

from collections.abc import Iterator, Sequence

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.orders.draft import lines_of, with_order
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.omissions import omission
from bot.games.fullthrust.orders.repair import Repair
from bot.games.fullthrust.orders.systems import SystemOrder, open_orders
from bot.games.fullthrust.rules.repair import repairable
from bot.games.fullthrust.rules.repair_methods import MOST_PARTIES, repair_method
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship


def add_order(table: Table, ship: Ship, draft: Sequence[Order], order: Order) -> list[Order]:
    if isinstance(order, SystemOrder):
        return order.add_order(table, ship, draft)
    if not isinstance(order, Repair):
        return with_order(draft, order)
    damaged = [system.label for system in repairable(ship) if system.goes_by(order.system)]
    if not damaged:
        mendable = listed(system.label for system in repairable(ship)) or "nothing"
        raise Illegal(f"{called(ship)} has no {order.system} that can be repaired. It can repair: {mendable}.")
    at_work = {line.system: line.parties or 0 for line in lines_of(draft, ship) if isinstance(line, Repair)}
    label = min(damaged, key=lambda label: label in at_work)
    idle = repair_method(ship).budget(ship) - sum(parties for system, parties in at_work.items() if system != label)
    if ship.traits.regrows:
        if (cost := ship.system(label).mass) > idle:
            raise Illegal(f"{called(ship)} needs {cost} power to regrow {label}, and has {idle} left for repairs.")
        return with_order(draft, Repair(ship.tag, label, cost))
    parties = min(idle, MOST_PARTIES) if order.parties is None else order.parties
    if order.parties is not None and not 1 <= parties <= MOST_PARTIES:
        raise Illegal(f"From 1 to {MOST_PARTIES} parties can work on one system.")
    if 0 < parties <= idle:
        return with_order(draft, Repair(ship.tag, label, parties))
    crew = count(ship.parties, "damage control party", "damage control parties")
    why = f"{called(ship)} has {crew}, and {idle} free."
    if idle > 0 and ship.parties < parties <= ship.crew:  # it has lost some since the line was written
        return with_order(draft, Repair(ship.tag, label, idle, omitted=omission([(f"with {parties}", why)])))
    raise Illegal(f"{why} `{ship.tag} clear` frees them all.")


def choices(table: Table, ship: Ship, draft: Sequence[Order]) -> Iterator[Choice]:
    for system in repairable(ship):
        efforts = repair_method(ship).efforts(system)
        yield from (Choice(Repair(ship.tag, system.label, effort), "Repair") for effort in efforts)
    yield Choice(Hold(ship.tag, by_ship=True), "Repair")
    for order in open_orders(table, ship, "repairs"):
        yield from (Choice(line, order.menu) for line in order.choices(table, ship, draft))


def describe_order(ship: Ship, order: Repair) -> str:
    method = repair_method(ship)
    chance = f"{len(method.faces(order.parties or 0))} in 6 to mend"
    return f"{chance}, and then {method.biomass} biomass" if method.biomass else chance
