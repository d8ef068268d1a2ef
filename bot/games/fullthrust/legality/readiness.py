"""Deployment, and the 1A orders that set a ship up for the turn: shrouds, FTL, drones and power."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.words import called
from bot.games.fullthrust.legality.common import own, put
from bot.games.fullthrust.orders import Deploy, Grow, Jump, Move, SetPower, Shroud, Switch, coordinates
from bot.games.fullthrust.rules.power import allocate, needs
from bot.games.fullthrust.rules.readiness import most_growable
from bot.games.fullthrust.rules.repair import repairable
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import BEST_SCREEN, GROUP_SIZE, Ship

FASTEST_ENTRY = 20


def check(table: Table, ship: Ship, order: Switch | SetPower) -> None:
    if isinstance(order, SetPower):
        if not ship.generators:
            raise Illegal(f"Only a Sa'Vasku ship has power to split, and {called(ship)} is not one.")
    elif not order.number:
        return
    elif ship.adrift_until or ship.jump_turn:
        raise Illegal(f"{called(ship)} is {'out of control' if ship.adrift_until else 'already leaving by FTL'}.")
    elif isinstance(order, Grow):
        if order.number > (most := most_growable(table, ship)):
            cost = f"an empty womb, and {GROUP_SIZE} biomass to spare"
            raise Illegal(f"{called(ship)} can grow {most} now: each group needs {cost}.")
    elif not ship.working("shroud" if isinstance(order, Shroud) else "ftl"):
        raise Illegal(f"{called(ship)} has no working {order.kind}.")


def check_power(ship: Ship, lines: Sequence[Order]) -> None:
    power, needed = allocate(ship, lines), needs(ship, lines)
    if power.total > ship.generated:
        sums = " + ".join(f"{amount} {pool}" for pool, amount in power if amount)
        raise Illegal(f"{called(ship)} needs {power.total} power ({sums}), and generates {ship.generated}.")
    for pool, amount in needed:
        if amount > getattr(power, pool):
            raise Illegal(f"{called(ship)} needs {amount} in its {pool} pool, and its `power` line gives it less.")


def options(table: Table, ship: Ship, draft: Sequence[Order]) -> Iterator[Order]:
    if ship.working("shroud"):
        yield from (Shroud(ship.tag), Shroud(ship.tag, 0))
    if most := most_growable(table, ship):
        yield from (Grow(ship.tag, number) for number in range(most + 1))
    if ship.generators:
        splits = [SetPower(ship.tag), SetPower(ship.tag, repair=0), SetPower(ship.tag, defence=0, repair=0)]
        splits += [SetPower(ship.tag, repair=ship.generated // 2)] if repairable(ship) else []
        yield from reversed({str(allocate(ship, [split])): split for split in reversed(splits)}.values())
    # Leaving cannot be undone, so the menus offer it only to a ship that has been hurt, or is drafted to coast.
    if ship.working("ftl") and (ship.hull_lost or Move(ship.tag) in draft):
        yield from (Jump(ship.tag), Jump(ship.tag, 0))


def describe_order(ship: Ship, order: Switch | SetPower) -> str:
    if isinstance(order, SetPower):
        power = allocate(ship, [order])
        unused = f", {ship.generated - power.total} UNUSED" if power.total < ship.generated else ""
        return f"A{power.attack} D{power.defence} R{power.repair} of {ship.generated}{unused}, before thrust or drones"
    effects = {
        "shroud": f"screen {BEST_SCREEN}, and no fire at all this turn",
        "ftl": "no thrust or attack; it LEAVES THE BATTLE next turn",
        "grow": f"costs {GROUP_SIZE * order.number} biomass and power; they may launch next turn",
    }
    return effects[order.kind] if order.number else ""


def amend_deployment(table: Table, ship: Ship, draft: Sequence[Order], order: Order) -> list[Order]:
    zone = table.sides[ship.side].zone
    if not isinstance(order, Deploy):
        return put(draft, Deploy(ship.tag, ship.at, ship.course, ship.velocity))
    if zone is None or not all(low <= at <= high for low, at, high in zip(zone[0], order.at, zone[1], strict=True)):
        where = f"between {coordinates(zone[0])} and {coordinates(zone[1])}" if zone else "where the scenario puts it"
        raise Illegal(f"{called(ship)} must deploy {where}.")
    velocity = ship.velocity if order.velocity is None else order.velocity
    if velocity > FASTEST_ENTRY:
        raise Illegal(f"A ship may enter at a velocity of up to {FASTEST_ENTRY}.")
    return put(draft, replace(order, course=order.course or ship.course, velocity=velocity))


def deployment_choices(table: Table, ship: Ship, draft: Sequence[Order]) -> Iterator[Choice]:
    now = next((line for line in own(draft, ship) if isinstance(line, Deploy)), Deploy(ship.tag, ship.at))
    (left, bottom), (right, top) = table.sides[ship.side].zone or (ship.at, ship.at)
    across, up = (3, 8) if right - left < top - bottom else (8, 3)
    for column in range(across):
        for row in range(up):
            at = left + (right - left) * (column + 0.5) / across, bottom + (top - bottom) * (row + 0.5) / up
            yield Choice(replace(now, at=(round(at[0]), round(at[1]))), "Place")
    yield from (Choice(replace(now, course=course), "Course") for course in range(1, 13))
    yield from (Choice(replace(now, velocity=velocity), "Velocity") for velocity in range(FASTEST_ENTRY + 1))
