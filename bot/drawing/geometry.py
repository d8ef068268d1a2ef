"""Points and boxes in pixels: +y is down, and bearings are degrees clockwise from up."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from bot.core.pictures import Point

WIDTH = 1000  # of every picture; a phone shows it at about 360
MARGIN = 24


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> Box:
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def nearest(self, point: Point) -> Point:
        """The point in the box that is closest to `point`."""
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def contains(self, point: Point) -> bool:
        return self.nearest(point) == point


def polar(origin: Point, degrees: float, distance: float) -> Point:
    """The point at a bearing and distance from `origin`."""
    angle = math.radians(degrees)
    return origin[0] + distance * math.sin(angle), origin[1] - distance * math.cos(angle)


def bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def angle_between(first: float, second: float) -> float:
    return abs((first - second + 180) % 360 - 180)


def towards(start: Point, end: Point, distance: float) -> Point:
    """The point that is `distance` from `start`, in the direction of `end`."""
    return polar(start, bearing(start, end), distance)


def sweep(span: tuple[float, float]) -> float:
    """Degrees clockwise through a span. One that ends where it starts is the whole circle."""
    return (span[1] - span[0]) % 360 or 360


def arc(centre: Point, radius: float, span: tuple[float, float]) -> list[Point]:
    """Points along an arc, close enough to look smooth when joined."""
    degrees = sweep(span)
    steps = math.ceil(degrees / (2 if radius > 100 else 6))
    return [polar(centre, span[0] + degrees * step / steps, radius) for step in range(steps + 1)]


def placed(outline: Iterable[Point], centre: Point, size: float, heading: float = 0) -> list[Point]:
    """An outline drawn about the origin, scaled, turned clockwise and moved to `centre`."""
    sin, cos = size * math.sin(math.radians(heading)), size * math.cos(math.radians(heading))
    return [(centre[0] + x * cos - y * sin, centre[1] + x * sin + y * cos) for x, y in outline]
