"""Step 5A: three parties to each system, in order of need."""

from collections.abc import Iterator

from bot.core.game import Question
from bot.core.orders import Order
from bot.games.fullthrust.ai.topics import REPAIR
from bot.games.fullthrust.orders.draft import lines_of
from bot.games.fullthrust.orders.repair import Repair
from bot.games.fullthrust.orders.systems import open_orders
from bot.games.fullthrust.rules.repair import repairable
from bot.games.fullthrust.rules.repair_methods import repair_method
from bot.games.fullthrust.state import View
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System


def assign_repairs(question: Question[View]) -> Iterator[Order]:
    """Each ship's repair lines, for the systems that it needs most and has not been told to repair."""
    table, doctrine = question.view.table, question.doctrine
    for ship in (table.ships[tag] for tag in question.units):
        instead = [line for order in open_orders(table, ship, "repairs") for line in order.by_doctrine(doctrine, ship)]
        if instead:
            yield from instead
            continue
        at_work = {
            line.system: line.parties or 0 for line in lines_of(question.written, ship) if isinstance(line, Repair)
        }
        method = repair_method(ship)
        idle = method.budget(ship) - sum(at_work.values())
        for system in _by_need(ship, doctrine.on(REPAIR, ship.tag)):
            effort = next((effort for effort in method.efforts(system) if effort <= idle), 0)
            if 0 < effort <= idle and system.label not in at_work:
                yield Repair(ship.tag, system.label, effort)
                idle -= effort


def _by_need(ship: Ship, first: str) -> list[System]:
    """What it can repair, starting with the group that doctrine puts first."""

    def place(system: System) -> tuple[bool, float]:
        return system.spec.repair_group != first, -system.spec.need_of_repair(ship, system)

    return sorted(repairable(ship), key=place)
