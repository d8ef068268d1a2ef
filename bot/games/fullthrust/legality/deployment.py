"""Deployment: where a ship may start."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.words import called
from bot.games.fullthrust.orders.deploy import Deploy
from bot.games.fullthrust.orders.draft import lines_of, with_order
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import coordinates
from bot.games.fullthrust.units import Ship

FASTEST_ENTRY = 20


def add_order(table: Table, ship: Ship, draft: Sequence[Order], order: Order) -> list[Order]:
    zone = table.sides[ship.side].zone
    if not isinstance(order, Deploy):
        return with_order(draft, Deploy(ship.tag, ship.at, ship.course, ship.velocity))
    if zone is None or not all(low <= at <= high for low, at, high in zip(zone[0], order.at, zone[1], strict=True)):
        where = f"between {coordinates(zone[0])} and {coordinates(zone[1])}" if zone else "where the scenario puts it"
        raise Illegal(f"{called(ship)} must deploy {where}.")
    velocity = ship.velocity if order.velocity is None else order.velocity
    if velocity > FASTEST_ENTRY:
        raise Illegal(f"A ship may enter at a velocity of up to {FASTEST_ENTRY}.")
    return with_order(draft, replace(order, course=order.course or ship.course, velocity=velocity))


def choices(table: Table, ship: Ship, draft: Sequence[Order]) -> Iterator[Choice]:
    now = next((line for line in lines_of(draft, ship) if isinstance(line, Deploy)), Deploy(ship.tag, ship.at))
    (left, bottom), (right, top) = table.sides[ship.side].zone or (ship.at, ship.at)
    across, up = (3, 8) if right - left < top - bottom else (8, 3)
    for column in range(across):
        for row in range(up):
            at = left + (right - left) * (column + 0.5) / across, bottom + (top - bottom) * (row + 0.5) / up
            yield Choice(replace(now, at=(round(at[0]), round(at[1]))), "Place")
    yield from (Choice(replace(now, course=course), "Course") for course in range(1, 13))
    yield from (Choice(replace(now, velocity=velocity), "Velocity") for velocity in range(FASTEST_ENTRY + 1))
