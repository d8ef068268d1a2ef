"""A theatre's flat-topped hexes, in pixels."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from itertools import product

from bot.core.hexes import FACINGS, PITCH, Hex
from bot.core.pictures import ColumnRow, Point
from bot.drawing.geometry import WIDTH, Box, polar

SPAN = 110  # between the centres of neighbours, at zoom 1: ten columns then fill a picture of the usual width
RADIUS = SPAN / math.sqrt(3)
LARGEST_ZOOM = 1.5
LONGEST = 2000  # the most that the grid grows to, either way
EDGE = 7


@cache
def neighbours(place: ColumnRow) -> list[ColumnRow]:
    """Clockwise from the one above. Rows count downwards here, so the picture's up is `Hex`'s south."""
    return [Hex(*place).towards(FACINGS[(3 - side) % 6]) for side in range(6)]


def hexagon_about(centre: Point, radius: float) -> list[Point]:
    """Clockwise from the top left corner."""
    return [polar(centre, 60 * corner - 30, radius) for corner in range(6)]


def number(place: ColumnRow) -> str:
    return f"{place[0]:02}{place[1]:02}"


def extent(size: ColumnRow) -> Point:
    """At zoom 1."""
    columns, rows = size
    return (columns - 1) * PITCH * SPAN + 2 * RADIUS, (rows + (columns > 1) / 2) * SPAN


def picture_width(size: ColumnRow) -> int:
    across, down = extent(size)
    return max(WIDTH, min(round(across * min(1, LONGEST / down)) + 2 * EDGE, LONGEST))


@dataclass(frozen=True)
class Grid:
    size: ColumnRow
    box: Box
    zoom: float

    @classmethod
    def below(cls, top: float, size: ColumnRow) -> "Grid":
        width, (across, down) = picture_width(size), extent(size)
        zoom = min(LARGEST_ZOOM, (width - 2 * EDGE) / across, LONGEST / down)
        return cls(size, Box.around((width / 2, top + down * zoom / 2), across * zoom, down * zoom), zoom)

    @property
    def places(self) -> list[ColumnRow]:
        return list(product(range(1, self.size[0] + 1), range(1, self.size[1] + 1)))

    def holds(self, place: ColumnRow) -> bool:
        return 1 <= place[0] <= self.size[0] and 1 <= place[1] <= self.size[1]

    def centre(self, place: ColumnRow) -> Point:
        x, y = Hex(*place).point
        return self.box.left + (RADIUS + (x - PITCH) * SPAN) * self.zoom, self.box.top + (y - 0.5) * SPAN * self.zoom

    def within(self, place: ColumnRow, box: Box) -> Box:
        """A box that is given about a hex's centre at zoom 1."""
        (x, y), zoom = self.centre(place), self.zoom
        return Box(x + box.left * zoom, y + box.top * zoom, x + box.right * zoom, y + box.bottom * zoom)

    def corners(self, place: ColumnRow) -> list[Point]:
        return hexagon_about(self.centre(place), RADIUS * self.zoom)

    def border(self, region: Collection[ColumnRow], inset: float, rim: bool = True) -> list[tuple[Point, Point]]:
        """The region's outline, a side at a time, drawn in from its edge. `rim` keeps the part along the map's."""
        sides = []
        for place in region:
            inside = [other in region or not (rim or self.holds(other)) for other in neighbours(place)]
            for side in range(6):
                if not inside[side]:
                    middle = polar(self.centre(place), 60 * side, (SPAN / 2 - inset) * self.zoom)
                    start, end = (
                        # A side runs on round a hollow corner, and stops short at a jutting one.
                        polar(middle, 60 * side + 90 * way, (RADIUS / 2 + mitre / math.sqrt(3)) * self.zoom)
                        for way in (-1, 1)
                        for mitre in [inset if inside[(side + way) % 6] else -inset]
                    )
                    sides.append((start, end))
        return sides
