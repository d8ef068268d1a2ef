"""Measuring on the table. +y is course 12 and +x is course 3; angles run clockwise from 12."""

import math
from typing import Literal, get_args

from bot.core.pictures import Point

Mu = float
Arc = Literal["F", "FS", "AS", "A", "AP", "FP"]
ARCS: tuple[Arc, ...] = get_args(Arc)  # clockwise from the bow
CONTACT: Mu = 0.5  # also point blank (GEO-3)


def distance(a: Point, b: Point) -> Mu:
    """The distance to a hundredth of a mu, so that the figure shown is the figure judged (GEO-1)."""
    return int(math.dist(a, b) * 100 + 0.5) / 100


def bands_past_first(length: Mu, band: Mu) -> int:
    """How many range bands lie beyond the first. A band's edge belongs to the nearer band (GEO-2)."""
    return math.ceil(length / band) - 1 if length > 0 else 0


def bearing(origin: Point, target: Point) -> float:
    return math.degrees(math.atan2(target[0] - origin[0], target[1] - origin[1])) % 360


def travel(origin: Point, angle: float, length: Mu) -> Point:
    radians = math.radians(angle)
    return round(origin[0] + length * math.sin(radians), 9), round(origin[1] + length * math.cos(radians), 9)


def turned(course: int, points: int) -> int:
    """The course after a turn. Starboard adds and port subtracts, round the clock face."""
    return (course + points - 1) % 12 + 1


def arcs_to(origin: Point, course: int, target: Point, heading: float | None = None) -> tuple[Arc, ...]:
    """The arc that a target is in, or both if it is on the line between two (GEO-4).

    One exactly on the origin is in the arc that it flew in from, or in every arc if its `heading` is unknown.
    """
    if math.dist(origin, target) >= 0.005:
        angle = bearing(origin, target)
    elif heading is not None:
        angle = heading + 180
    else:
        return ARCS
    sixths = (angle - course * 30 + 30) / 60
    line = round(sixths)
    if abs(sixths - line) < 1e-7:
        return ARCS[(line - 1) % 6], ARCS[line % 6]
    return (ARCS[math.floor(sixths) % 6],)


def span(arc: Arc) -> tuple[float, float]:
    """An arc's edges, in degrees from the bow."""
    centre = ARCS.index(arc) * 60
    return centre - 30, centre + 30
