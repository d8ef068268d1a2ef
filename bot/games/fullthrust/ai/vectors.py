"""Points as complex numbers, y + xj.

A phase is then a bearing, and multiplying by a ship's heading turns a point from that ship's frame to the table's.
"""

import cmath
import math

from bot.core.pictures import Point


def to_complex(point: Point) -> complex:
    return complex(point[1], point[0])


def to_point(at: complex) -> Point:
    return at.imag, at.real


def facing(course: int) -> complex:
    """The unit vector of a course."""
    return cmath.rect(1, math.radians(30 * course))
