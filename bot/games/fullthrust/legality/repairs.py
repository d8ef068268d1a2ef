"""Step 5A: where the damage control parties go."""

from collections.abc import Iterator, Sequence

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.legality.common import own, put
from bot.games.fullthrust.legality.omissions import omission
from bot.games.fullthrust.orders import Dump, Hold, Repair
from bot.games.fullthrust.rules.repair import MOST_PARTIES, REGROWTH_BIOMASS, budget, melting, mending_faces, repairable
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship


def add_order(_: Table, ship: Ship, draft: Sequence[Order], order: Order) -> list[Order]:
    if isinstance(order, Dump) and not melting(ship):
        raise Illegal(f"{called(ship)} has no broken reactor to dump.")
    if not isinstance(order, Repair):
        return put(draft, order)
    damaged = [system.label for system in repairable(ship) if system.goes_by(order.system)]
    if not damaged:
        mendable = listed(system.label for system in repairable(ship)) or "nothing"
        raise Illegal(f"{called(ship)} has no {order.system} that can be repaired. It can repair: {mendable}.")
    at_work = {line.system: line.parties or 0 for line in own(draft, ship) if isinstance(line, Repair)}
    label = min(damaged, key=lambda label: label in at_work)
    idle = budget(ship) - sum(parties for system, parties in at_work.items() if system != label)
    if ship.generators:
        if (cost := ship.system(label).mass) > idle:
            raise Illegal(f"{called(ship)} needs {cost} power to regrow {label}, and has {idle} left for repairs.")
        return put(draft, Repair(ship.tag, label, cost))
    parties = min(idle, MOST_PARTIES) if order.parties is None else order.parties
    if order.parties is not None and not 1 <= parties <= MOST_PARTIES:
        raise Illegal(f"From 1 to {MOST_PARTIES} parties can work on one system.")
    if 0 < parties <= idle:
        return put(draft, Repair(ship.tag, label, parties))
    crew = count(ship.parties, "damage control party", "damage control parties")
    why = f"{called(ship)} has {crew}, and {idle} free."
    if idle > 0 and ship.parties < parties <= ship.crew:  # it has lost some since the line was written
        return put(draft, Repair(ship.tag, label, idle, omitted=omission([(f"with {parties}", why)])))
    raise Illegal(f"{why} `{ship.tag} clear` frees them all.")


def choices(_: Table, ship: Ship, __: Sequence[Order]) -> Iterator[Choice]:
    for system in repairable(ship):
        efforts = [system.mass] if ship.generators else range(MOST_PARTIES, 0, -1)
        yield from (Choice(Repair(ship.tag, system.label, effort), "Repair") for effort in efforts)
    yield Choice(Hold(ship.tag, by_ship=True), "Repair")
    if melting(ship):
        yield Choice(Dump(ship.tag), "Repair")


def describe_order(ship: Ship, order: Repair | Dump) -> str:
    if isinstance(order, Dump):
        return "it LEAVES THE BATTLE, and scores nothing for the enemy"
    chance = f"{len(mending_faces(ship, order.parties or 0))} in 6 to mend"
    return f"{chance}, and then {REGROWTH_BIOMASS} biomass" if ship.generators else chance
