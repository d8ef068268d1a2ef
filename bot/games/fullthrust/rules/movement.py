"""Step 2B: ships move, under cinematic or vector rules."""

from collections.abc import Iterator, Sequence

from bot.core.orders import Order
from bot.core.pictures import Point
from bot.games.fullthrust.events import Moved, Withdrew
from bot.games.fullthrust.geometry import ARCS, bearing, distance, travel, turned
from bot.games.fullthrust.rules.context import EventLog
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship
lazy from bot.games.fullthrust.orders.move import Move

_SHIFTS = {"MD": 0, "PS": 90, "PR": 180, "PP": 270}  # degrees from the facing


def turning_cap(ship: Ship) -> int:
    """The most that it can turn: half its thrust, rounded down. Thrust 1, or an advanced drive, uses all."""
    thrust = ship.thrust
    return thrust if ship.advanced or thrust == 1 else thrust // 2


def thrusters(ship: Ship) -> int:
    """Its thruster points under vector movement, which are in addition to the main drive."""
    return ship.thrust // 2


def legal_moves(ship: Ship) -> Iterator[Move]:
    """Every move open to it, the gentlest first. Under vector movement, each way to turn and burn."""
    thrust, cap = ship.thrust, min(6, turning_cap(ship))
    if ship.drift is not None:
        turns = sorted(range(-5, 7), key=abs) if thrusters(ship) else [0]
        for turn in turns:
            for burn in range(thrust + 1):
                steps = (("TS" if turn > 0 else "TP", abs(turn)), ("MD", burn))
                yield Move.vector(ship.tag, tuple(step for step in steps if step[1]))
                if turn and burn:
                    yield Move.vector(ship.tag, steps[::-1])
        return
    for turn in sorted(range(-cap, cap + 1), key=abs):
        spare = thrust - abs(turn)
        for speed in sorted(range(-min(spare, ship.velocity), spare + 1), key=abs):
            yield Move(ship.tag, turn, speed)
    if thrust and not ship.velocity:
        # A ship that stays at rest may pivot to any course.
        yield from (Move(ship.tag, turn) for turn in range(-5, 7) if abs(turn) > cap)


def plot(ship: Ship, move: Move) -> list[Point]:
    """The path of a move: half the turn, half the new velocity, then the rest of each. Lesser halves come first."""
    if ship.drift is not None:
        return _plot_vector(ship, move)
    velocity = ship.velocity + move.speed
    middle = travel(ship.at, (ship.course + int(move.turn / 2)) * 30, velocity // 2)
    return [ship.at, middle, travel(middle, (ship.course + move.turn) * 30, velocity - velocity // 2)]


def _plot_vector(ship: Ship, move: Move) -> list[Point]:
    """Drift by the old vector, then carry out the orders in the sequence written."""
    at, facing = coasting(ship), ship.course
    for code, points in move.steps:
        if code in _SHIFTS:
            at = travel(at, facing * 30 + _SHIFTS[code], points)
        else:
            facing += points if code == "TS" else -points
    return [ship.at, at]


def new_velocity(ship: Ship, move: Move) -> int:
    return ship.velocity + move.speed if ship.drift is None else int(distance(*plot(ship, move)) + 0.5)


def coasting(ship: Ship, length: float | None = None) -> Point:
    heading = ship.course * 30 if ship.drift is None else ship.drift
    return travel(ship.at, heading, ship.velocity if length is None else length)


def move_ships(log: EventLog, orders: Sequence[Order]) -> None:
    """Move every ship. One with no order holds its course and velocity (SEQ-5)."""
    table = log.table
    moves = {order.unit: order for order in orders if isinstance(order, Move)}
    for ship in table.flying_ships():
        move = moves.get(ship.tag) or Move(ship.tag)
        velocity = new_velocity(ship, move)
        ship.wake = [ship.at, coasting(ship, ship.velocity / 2)] if ship.departure(table.turn) else plot(ship, move)
        if ship.drift is not None and velocity and move.steps:
            ship.drift = bearing(*ship.wake)
        ship.at, ship.course, ship.velocity = ship.wake[-1], turned(ship.course, move.turn), velocity
        ship.thrusted = move.thrust > 0
        ship.aft_clear = table.options.aft_fire and not move.speed
        if move.roll:
            _roll(ship)
        log.tell(Moved(ship.tag, move.helm, ship.at, ship.course, ship.velocity))
        withdraw_if_off_table(log, ship)


def _roll(ship: Ship) -> None:
    """Roll the ship, so that its port and starboard arcs change places until it rolls back."""
    ship.rolled = not ship.rolled
    for system in ship.systems:
        system.arcs = tuple(arc for place, arc in enumerate(ARCS) if ARCS[-place] in system.arcs)


def withdraw_if_off_table(log: EventLog, ship: Ship) -> None:
    if not log.table.contains(ship.at):
        withdraw(log.table, ship)
        log.tell(Withdrew(ship.tag))


def withdraw(table: Table, ship: Ship) -> None:
    ship.status = "withdrawn"
    for group in table.aboard(ship):
        group.status = "withdrawn"
    for escort in table.escorts(ship):
        escort.charge = None
