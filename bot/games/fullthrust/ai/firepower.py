"""A ship's mean damage by bearing and range, as a table, since a draft weighs hundreds of positions."""

import cmath
import math
from functools import cache, lru_cache

from bot.games.fullthrust.geometry import ARCS, Arc, arcs_to, travel
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.gun_pools import Aim, gun_pool, takes_power
from bot.games.fullthrust.rules.point_defence import is_used_up
from bot.games.fullthrust.rules.power import allocate
from bot.games.fullthrust.rules.ship_fire import bears
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.ships import bare_ship
from bot.games.fullthrust.units.systems import System

SECTORS = 24
FURTHEST = 48
RANGE_ERRORS = (-2, 0.5, 3)  # in mu, since the enemy will not quite coast
BEARING_ERRORS = (-14, 1, 14)  # in degrees
Firepower = list[list[float]]  # mean damage by sector, then by whole mu
_SECTORS_A_RADIAN = SECTORS / math.tau
Gun = tuple[str, int, tuple[Arc, ...]]  # its kind, its rating or power, and its arcs


def mean_damage(firepower: Firepower, target: complex) -> float:
    """Mean damage to a point in the firer's own frame."""
    length, angle = cmath.polar(target)
    return firepower[round(angle * _SECTORS_A_RADIAN)][int(length)] if length < FURTHEST else 0


def guns_that_can_fire(ship: Ship) -> tuple[Gun, ...]:
    """A ship's guns. Those that draw power count as one with all their arcs, as any of them can take it all."""
    if fed := [gun for gun in ship.working(GUNS) if takes_power(gun)]:
        arcs = tuple(arc for arc in ARCS if any(arc in gun.arcs for gun in fed))
        return ((fed[0].kind, coasting_power(ship), arcs),)
    return tuple((gun.kind, gun.rating, gun.arcs) for gun in ship.working(GUNS) if not is_used_up(gun))


def coasting_power(ship: Ship) -> int:
    """A Sa'Vasku ship's attack pool, if it coasts."""
    return allocate(ship, ()).attack


@lru_cache(maxsize=512)
def firepower_of(guns: tuple[Gun, ...]) -> Firepower:
    """The table for these guns together. Sectors on which they bear alike share a row."""
    mounts = [_mount(*gun) for gun in guns]

    @cache
    def row(chances: tuple[float, ...]) -> list[float]:
        by_gun = [[chance * mean for mean in means] for chance, (_, means) in zip(chances, mounts, strict=True)]
        return [sum(at_range) for at_range in zip(*by_gun, strict=True)] or [0.0] * FURTHEST

    return [row(tuple(bears_on[sector] for bears_on, _ in mounts)) for sector in range(SECTORS)]


@lru_cache(maxsize=512)
def _mount(kind: str, rating: int, arcs: tuple[Arc, ...]) -> tuple[list[float], list[float]]:
    """How likely one gun is to bear on each sector, and its mean damage at each range."""
    gun, target = System(label=kind, kind=kind, rating=rating, arcs=arcs), bare_ship(0, 0)

    def bearing(angle: float) -> float:
        return sum(bears(gun, arcs_to((0, 0), 12, travel((0, 0), angle + off, 1))) for off in BEARING_ERRORS) / 3

    def damage(length: int) -> float:
        pools = (gun_pool(gun, Aim(target, max(1, length + off), power=rating)) for off in RANGE_ERRORS)
        return sum(pool.mean for pool in pools if pool) / 3

    return [bearing(sector * 360 / SECTORS) for sector in range(SECTORS)], list(map(damage, range(FURTHEST)))
