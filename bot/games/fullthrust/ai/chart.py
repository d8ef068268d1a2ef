"""Where ships can get to, and what they can hit from there.

A draft weighs hundreds of positions, so the rules are tabulated once. Points are complex numbers, y + xj: a phase is
then a bearing, and multiplying by a heading turns a point out of a ship's own frame.
"""

import cmath
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.core.pictures import Point
from bot.games.fullthrust.ai.values import worth
from bot.games.fullthrust.geometry import ARCS, Arc, arcs_to, travel
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.registry import AREA_DEFENCES, GUNS
from bot.games.fullthrust.rules.gun_pools import Aim, gun_pool, takes_power
from bot.games.fullthrust.rules.launch import ready_launchers
from bot.games.fullthrust.rules.movement import coasting, legal_moves, plot
from bot.games.fullthrust.rules.point_defence import dedicated_mounts, is_used_up
from bot.games.fullthrust.rules.power import allocate
from bot.games.fullthrust.rules.ship_fire import bears
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System

SECTORS = 24
FURTHEST = 48
DOUBT = (-2, 0.5, 3)  # errors of range, in mu, since the enemy will not quite coast
DOUBT_OF_BEARING = (-14, 1, 14)
Firepower = list[list[float]]  # mean damage by sector, then by whole mu
_SECTORS_A_RADIAN = SECTORS / math.tau


class Course(NamedTuple):
    """A move, in the frame of the ship that makes it."""

    move: Move
    thrust: int
    end: complex
    heading: complex
    motion: complex  # what it would coast next turn


@dataclass(frozen=True, slots=True)
class Contact:
    """A ship, with what is asked of it again and again."""

    ship: Ship
    at: complex
    heading: complex
    motion: complex
    coasts_to: complex
    thrust: int  # the most that it would care to use
    courses: list[Course]
    firepower: Firepower
    launchers: list[System]
    armed: bool
    guards: bool  # it can lend its point defence to another ship
    prize: float  # what a point of damage to it is worth


def spot(point: Point) -> complex:
    return complex(point[1], point[0])


def facing(course: int) -> complex:
    return cmath.rect(1, math.radians(30 * course))


def _guns(ship: Ship) -> tuple[tuple[str, int, tuple[Arc, ...]], ...]:
    """Any one gun that is fed can take all the power, so together they are one gun with all their arcs."""
    if fed := [gun for gun in ship.working(GUNS) if takes_power(gun)]:
        arcs = tuple(arc for arc in ARCS if any(arc in gun.arcs for gun in fed))
        return ((fed[0].kind, coasting_power(ship), arcs),)
    return tuple((gun.kind, gun.rating, gun.arcs) for gun in ship.working(GUNS) if not is_used_up(gun))


def coasting_power(ship: Ship) -> int:
    """A Sa'Vasku ship's attack pool, if it coasts."""
    return allocate(ship, ()).attack


def contact(table: Table, ship: Ship) -> Contact:
    guns = _guns(ship) if ship.can_attack else ()
    at, ahead = spot(ship.at), spot(coasting(ship))
    prize = worth(ship, 1) * (1 - 0.2 * ship.screen)
    launchers = ready_launchers(table, ship)
    armed, guards = bool(guns or launchers), bool(ship.working(AREA_DEFENCES) and dedicated_mounts(ship))
    thrust = ship.thrust
    while ship.traits.uses_power and (thrust > 6 or (thrust > 1 and 3 * ship.thrust_cost(thrust) > ship.generated)):
        thrust -= 1
    slip = None if ship.drift is None else round(ship.drift - ship.course * 30) % 360
    moves = courses(thrust, ship.velocity, ship.advanced, slip)
    return Contact(
        ship,
        at,
        facing(ship.course),
        ahead - at,
        ahead,
        thrust,
        moves,
        _firepower(guns),
        launchers,
        armed,
        guards,
        prize,
    )


def fire(firepower: Firepower, target: complex) -> float:
    """Mean damage to a point in the firer's own frame."""
    length, angle = cmath.polar(target)
    return firepower[round(angle * _SECTORS_A_RADIAN)][int(length)] if length < FURTHEST else 0


@lru_cache(maxsize=1024)
def courses(thrust: int, velocity: int, advanced: bool, slip: int | None) -> list[Course]:
    """Every turn, with the speed held or changed as far as it can be; and half-way too, if it is flying straight.

    Under vector movement, `slip` is the angle from its facing to its drift.
    """
    ship = _hulk(thrust, velocity).model_copy(update={"advanced": advanced, "drift": slip})
    found = []
    for move in legal_moves(ship):
        flat_out = move.thrust == thrust if slip is None else move.speed == thrust
        if flat_out or move.speed in (0, -velocity) or (not move.turn and move.thrust == thrust // 2):
            end, heading = spot(plot(ship, move)[-1]), facing(move.turn)
            found.append(
                Course(move, move.thrust, end, heading, heading * (velocity + move.speed) if slip is None else end)
            )
    return found


@lru_cache(maxsize=512)
def _firepower(guns: tuple[tuple[str, int, tuple[Arc, ...]], ...]) -> Firepower:
    mounts = [_mount(*gun) for gun in guns]
    rows: dict[tuple[float, ...], list[float]] = {}
    shares = [tuple(bearing[sector] for bearing, _ in mounts) for sector in range(SECTORS)]
    for row in set(shares):
        scaled = [[share * mean for mean in means] for share, (_, means) in zip(row, mounts, strict=True)]
        rows[row] = list(map(sum, zip([0.0] * FURTHEST, *scaled, strict=True)))
    return [rows[row] for row in shares]


@lru_cache(maxsize=512)
def _mount(kind: str, rating: int, arcs: tuple[Arc, ...]) -> tuple[list[float], list[float]]:
    """How likely it is to bear on each sector, and its mean damage at each range."""
    gun, target = System(label=kind, kind=kind, rating=rating, arcs=arcs), _hulk(0, 0)

    def bearing(angle: float) -> float:
        return sum(bears(gun, arcs_to((0, 0), 12, travel((0, 0), angle + off, 1))) for off in DOUBT_OF_BEARING) / 3

    def damage(length: int) -> float:
        pools = (gun_pool(gun, Aim(target, max(1, length + off), power=rating)) for off in DOUBT)
        return sum(pool.mean for pool in pools if pool) / 3

    return [bearing(sector * 360 / SECTORS) for sector in range(SECTORS)], list(map(damage, range(FURTHEST)))


def _hulk(thrust: int, velocity: int) -> Ship:
    """A bare ship at the origin, to put to the rules."""
    names = dict.fromkeys(("tag", "name", "side", "design"), "")
    sizes = dict.fromkeys(("mass", "points", "hull", "crew"), 1)
    state = {"rated_thrust": thrust, "systems": [], "at": (0, 0), "course": 12, "velocity": velocity}
    return Ship.model_validate(names | sizes | state)
