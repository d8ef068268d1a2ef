"""Step 1A: the `power` line of a ship that splits its power, and whether it can pay for its orders."""

from collections.abc import Sequence

from bot.core.errors import Illegal
from bot.core.orders import Order
from bot.core.words import called
from bot.games.fullthrust.orders.power import SetPower
from bot.games.fullthrust.registry import names_of
from bot.games.fullthrust.rules.power import allocate, power_needed
from bot.games.fullthrust.rules.repair import repairable
from bot.games.fullthrust.text import either
from bot.games.fullthrust.units import Ship


def check_line(ship: Ship) -> None:
    if not ship.traits.uses_power:
        raise Illegal(f"Only a Sa'Vasku ship has power to split, and {called(ship)} is not one.")


def check_total(ship: Ship, lines: Sequence[Order]) -> None:
    power, needed = allocate(ship, lines), power_needed(ship, lines)
    if power.total > ship.generated:
        sums = " + ".join(f"{amount} {pool}" for pool, amount in power if amount)
        raise Illegal(f"{called(ship)} needs {power.total} power ({sums}), and generates {ship.generated}.")
    for pool, amount in needed:
        if amount > getattr(power, pool):
            raise Illegal(f"{called(ship)} needs {amount} in its {pool} pool, and its `power` line gives it less.")


def options(ship: Ship) -> list[SetPower]:
    """The usual splits. Of those that come to the same, the simplest is kept."""
    if not ship.traits.uses_power:
        return []
    splits = [SetPower(ship.tag), SetPower(ship.tag, repair=0), SetPower(ship.tag, defence=0, repair=0)]
    if repairable(ship):
        splits.append(SetPower(ship.tag, repair=ship.generated // 2))
    return list(reversed({str(allocate(ship, [split])): split for split in reversed(splits)}.values()))


def describe_order(ship: Ship, order: SetPower) -> str:
    power = allocate(ship, [order])
    unused = f", {ship.generated - power.total} UNUSED" if power.total < ship.generated else ""
    return f"A{power.attack} D{power.defence} R{power.repair} of {ship.generated}{unused}, before thrust or drones"


def too_little_for(ship: Ship, needed: int) -> str:
    """The refusal of shots that cost more than the attack pool holds."""
    costly = either(names_of(lambda spec: spec.biomass_cost))
    return (
        f"{called(ship)} needs {needed} power for that, and has {ship.power.attack}; a {costly} also takes a biomass."
    )
