"""Step 5A: three parties to each system, in order of need."""

from collections.abc import Iterator

from bot.core.game import Question
from bot.core.orders import Order
from bot.games.fullthrust.ai.topics import REACTOR, REPAIR
from bot.games.fullthrust.legality.common import own
from bot.games.fullthrust.orders import Dump, Repair
from bot.games.fullthrust.rules.repair import best_effort, budget, melting, repairable
from bot.games.fullthrust.state import View
from bot.games.fullthrust.systems import GUNS, Kind, System
from bot.games.fullthrust.units import Ship

_NEED: dict[Kind, float] = {
    "core": 12,
    "leech": 8,
    "drive": 6,
    "stinger": 4,
    "pulser": 4,
    "plasma": 4,
    "screen": 5,
    "torpedo": 4,
    "fcs": 3.5,
    "salvo": 3,
    "pds": 2,
    "adfc": 1.5,
}
_FIRST: dict[str, tuple[Kind, ...]] = {
    "drive": ("drive",),
    "weapons": ("fcs", "salvo", *GUNS),
    "defences": ("screen", "pds", "adfc"),
}


def mend(question: Question[View]) -> Iterator[Order]:
    for ship in (question.view.table.ships[tag] for tag in question.units):
        if melting(ship) and question.doctrine.on(REACTOR, ship.tag) == "dump":
            yield Dump(ship.tag)
            continue
        at_work = {line.system: line.parties or 0 for line in own(question.written, ship) if isinstance(line, Repair)}
        idle = budget(ship) - sum(at_work.values())
        first = _FIRST.get(question.doctrine.on(REPAIR, ship.tag), ())
        for system in sorted(repairable(ship), key=lambda each: (each.kind not in first, -_need(ship, each))):
            effort = best_effort(ship, system) if ship.generators else min(idle, best_effort(ship, system))
            if 0 < effort <= idle and system.label not in at_work:
                yield Repair(ship.tag, system.label, effort)
                idle -= effort


def _need(ship: Ship, system: System) -> float:
    if system.kind == "fcs" and not ship.working("fcs"):
        return 10
    return min(4.9, 1.4 * system.rating) if system.kind in ("beam", "needle", "kgun") else _NEED.get(system.kind, 0)
