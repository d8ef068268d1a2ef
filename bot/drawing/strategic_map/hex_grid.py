"""The geometry of a strategic map's flat-topped hexes, in pixels."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from bot.core.hexes import FACINGS, PITCH, Hex
from bot.core.pictures import ColumnRow, Point
from bot.drawing.geometry import WIDTH, Box, placed, polar
from bot.drawing.shapes import HEXAGON

SPAN = 110  # between the centres of neighbours, at zoom 1: ten columns then fill a picture of the usual width
RADIUS = SPAN / math.sqrt(3)
LARGEST_ZOOM = 1.5
LONGEST = 2000  # the most that the grid grows to, either way
EDGE = 7


@lru_cache(maxsize=4096)
def neighbours(place: ColumnRow) -> list[ColumnRow]:
    """The six adjacent hexes, clockwise from the one above. Rows count downwards here, so up is `Hex`'s south."""
    return [Hex(*place).towards(FACINGS[(3 - side) % 6]) for side in range(6)]


def hexagon_about(centre: Point, radius: float) -> list[Point]:
    """A hexagon's corners, clockwise from the top left."""
    return placed(HEXAGON, centre, radius)


def number(place: ColumnRow) -> str:
    return f"{place[0]:02}{place[1]:02}"


def extent(size: ColumnRow) -> Point:
    """The width and height of a grid at zoom 1."""
    columns, rows = size
    stagger = 0.5 if columns > 1 else 0  # even columns sit lower
    return (columns - 1) * PITCH * SPAN + 2 * RADIUS, (rows + stagger) * SPAN


def picture_width(size: ColumnRow) -> int:
    across, down = extent(size)
    return max(WIDTH, min(round(across * min(1, LONGEST / down)) + 2 * EDGE, LONGEST))


@dataclass(frozen=True)
class Grid:
    size: ColumnRow
    box: Box
    zoom: float

    @classmethod
    def below(cls, top: float, size: ColumnRow) -> Grid:
        """The largest grid of this size that fits in a picture, starting at `top`."""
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
        """Where a box falls in the picture, when it is measured from a hex's centre at zoom 1."""
        (x, y), zoom = self.centre(place), self.zoom
        return Box(x + box.left * zoom, y + box.top * zoom, x + box.right * zoom, y + box.bottom * zoom)

    def corners(self, place: ColumnRow) -> list[Point]:
        return hexagon_about(self.centre(place), RADIUS * self.zoom)

    def border(self, region: Collection[ColumnRow], inset: float, map_edge: bool = True) -> list[tuple[Point, Point]]:
        """The lines round a region, `inset` from its edge. `map_edge` says whether those along the map's edge count."""
        lines = []
        for place in region:
            inside = [other in region or not (map_edge or self.holds(other)) for other in neighbours(place)]
            for side in range(6):
                if inside[side]:
                    continue
                middle = polar(self.centre(place), 60 * side, (SPAN / 2 - inset) * self.zoom)
                ends = []
                for turn in (-1, 1):
                    # A line runs on round a concave corner, and stops short at a convex one.
                    overrun = inset if inside[(side + turn) % 6] else -inset
                    half_length = (RADIUS / 2 + overrun / math.sqrt(3)) * self.zoom
                    ends.append(polar(middle, 60 * side + 90 * turn, half_length))
                lines.append((ends[0], ends[1]))
        return lines
