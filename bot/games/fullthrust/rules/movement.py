"""Step 2B: cinematic movement."""

from collections.abc import Iterator, Sequence

from bot.core.orders import Order
from bot.core.pictures import Point
from bot.games.fullthrust.events import Moved, Withdrew
from bot.games.fullthrust.geometry import travel, turned
from bot.games.fullthrust.orders import Move
from bot.games.fullthrust.rules.play import Record
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship


def turning_cap(thrust: int) -> int:
    """Half the thrust, rounded down; but thrust 1 may turn 1."""
    return 1 if thrust == 1 else thrust // 2


def legal_moves(ship: Ship) -> Iterator[Move]:
    """Gentlest first."""
    thrust = ship.thrust
    for turn in sorted(range(-turning_cap(thrust), turning_cap(thrust) + 1), key=abs):
        spare = thrust - abs(turn)
        for speed in sorted(range(-min(spare, ship.velocity), spare + 1), key=abs):
            yield Move(ship.tag, turn, speed)
    if thrust and not ship.velocity:
        # A ship that stays at rest may pivot to any course.
        yield from (Move(ship.tag, turn) for turn in range(-5, 7) if abs(turn) > turning_cap(thrust))


def plot(ship: Ship, move: Move) -> list[Point]:
    """Pivot half the turn, move half the new velocity, then the rest of each; the lesser halves come first."""
    velocity = ship.velocity + move.speed
    middle = travel(ship.at, (ship.course + int(move.turn / 2)) * 30, velocity // 2)
    return [ship.at, middle, travel(middle, (ship.course + move.turn) * 30, velocity - velocity // 2)]


def coasting(ship: Ship) -> Point:
    return travel(ship.at, ship.course * 30, ship.velocity)


def move_ships(record: Record, orders: Sequence[Order]) -> None:
    """A ship with no order holds its course and velocity (SEQ-5)."""
    moves = {order.unit: order for order in orders if isinstance(order, Move)}
    for ship in record.table.fleet():
        move = moves.get(ship.tag) or Move(ship.tag)
        ship.wake = plot(ship, move)
        ship.at = ship.wake[-1]
        ship.course = turned(ship.course, move.turn)
        ship.velocity += move.speed
        ship.thrusted = move.thrust > 0
        record.tell(Moved(ship.tag, move.helm, ship.at, ship.course, ship.velocity))
        if not record.table.holds(ship.at):
            withdraw(record.table, ship)
            record.tell(Withdrew(ship.tag))


def withdraw(table: Table, ship: Ship) -> None:
    ship.status = "withdrawn"
    for group in table.aboard(ship):
        group.status = "withdrawn"
    for escort in table.escorts(ship):
        escort.charge = None
