"""Which parts of the plot are taken, coarsely enough to ask many thousands of times a map."""

import math
from collections.abc import Iterator

from bot.core.pictures import Point
from bot.drawing.geometry import Box

CELL = 3  # pixels


class Occupancy:
    """A grid of taken cells, with one integer a row and one bit a cell. It errs only towards calling a place taken."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._rows = [0] * (int(bounds.bottom / CELL) + 1)

    def is_free(self, box: Box) -> bool:
        """Whether the box is inside the bounds and touches nothing."""
        (left, top, right, bottom), bounds = box, self._bounds
        if left < bounds.left or top < bounds.top or right > bounds.right or bottom > bounds.bottom:
            return False
        columns = _columns(left, right)
        rows = self._rows[int(top / CELL) : int(bottom / CELL) + 1]
        return not any(map(columns.__and__, rows))  # this is the map's hottest line, and `map` is faster than a loop

    def crosses(self, start: Point, end: Point) -> bool:
        return any(self._rows[row] >> column & 1 for column, row in self._cells(start, end))

    def take(self, box: Box) -> None:
        columns = _columns(max(box.left, 0), max(box.right, 0))
        for row in range(max(int(box.top / CELL), 0), min(int(box.bottom / CELL) + 1, len(self._rows))):
            self._rows[row] |= columns

    def take_disc(self, centre: Point, radius: float) -> None:
        """Take a disc, as three boxes that roughly cover it."""
        for width, height in ((2, 0.9), (1.5, 1.5), (0.9, 2)):
            self.take(Box.around(centre, width * radius, height * radius))

    def take_line(self, start: Point, end: Point) -> None:
        for column, row in self._cells(start, end):
            self._rows[row] |= 1 << column

    def _cells(self, start: Point, end: Point) -> Iterator[tuple[int, int]]:
        steps = int(math.dist(start, end) / (3 * CELL)) + 1
        across, down = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
        for step in range(steps + 1):
            column, row = int((start[0] + across * step) / CELL), int((start[1] + down * step) / CELL)
            if column >= 0 and 0 <= row < len(self._rows):
                yield column, row


def _columns(left: float, right: float) -> int:
    """A bit mask of the cells from `left` to `right`."""
    return (2 << int(right / CELL)) - (1 << int(left / CELL))
