"""Which parts of the plot are taken, coarsely enough to ask many thousands of times a map."""

from collections.abc import Iterator
from math import dist, floor

from bot.core.pictures import Point
from bot.drawing.geometry import Box

CELL = 3  # pixels


class Occupancy:
    """A grid of taken cells, with one integer a row and one bit a cell. It errs only towards calling a place taken.

    Boxes are given by their four sides, because making a `Box` takes about as long as the answer.
    """

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._rows = [0] * (floor(bounds.bottom / CELL) + 1)

    def is_free(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Whether a box is inside the bounds and touches nothing."""
        least_x, least_y, most_x, most_y = self._bounds
        if left < least_x or top < least_y or right > most_x or bottom > most_y:
            return False
        columns = _columns(left, right)
        if self._rows[floor((top + bottom) / 2 / CELL)] & columns:  # most boxes fail on their middle row
            return False
        return not any(map(columns.__and__, self._rows[floor(top / CELL) : floor(bottom / CELL) + 1]))

    def crosses(self, start: Point, end: Point) -> bool:
        return any(self._rows[row] >> column & 1 for column, row in self._cells(start, end))

    def take(self, left: float, top: float, right: float, bottom: float) -> None:
        columns = _columns(max(left, 0), max(right, 0))
        rows = slice(max(floor(top / CELL), 0), max(floor(bottom / CELL) + 1, 0))
        self._rows[rows] = [row | columns for row in self._rows[rows]]

    def take_disc(self, centre: Point, radius: float) -> None:
        """Take a disc, as three boxes that roughly cover it."""
        x, y = centre
        for across, down in ((1, 0.45), (0.75, 0.75), (0.45, 1)):
            self.take(x - across * radius, y - down * radius, x + across * radius, y + down * radius)

    def take_line(self, start: Point, end: Point) -> None:
        for column, row in self._cells(start, end):
            self._rows[row] |= 1 << column

    def _cells(self, start: Point, end: Point) -> Iterator[tuple[int, int]]:
        steps = floor(dist(start, end) / (3 * CELL)) + 1
        across, down = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
        for step in range(steps + 1):
            column, row = floor((start[0] + across * step) / CELL), floor((start[1] + down * step) / CELL)
            if column >= 0 and 0 <= row < len(self._rows):
                yield column, row


def _columns(left: float, right: float) -> int:
    """A bit mask of the cells from `left` to `right`."""
    return (2 << floor(right / CELL)) - (1 << floor(left / CELL))
