"""An anti-aliased drawing surface, measured in pixels. aggdraw paints its shapes, and Pillow its text."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from aggdraw import Brush, Draw, Pen
from PIL import Image, ImageDraw

from bot.core.pictures import Point
from bot.drawing.backdrop import Backdrop
from bot.drawing.colours import Colour
from bot.drawing.geometry import Box, towards
from bot.drawing.palette import in_shades_of
from bot.drawing.text import Text, text_mask

CAP_HEIGHT = 0.73  # of the font, as a share of its size
ALIGNMENTS = {"l": 0, "m": 0.5, "r": 1}  # how much of a text lies to the left of its anchor
BLEED = 0.25  # aggdraw fills this far beyond a shape's edge


class Canvas:
    """Paints over a finished backdrop. Shapes cover those painted before them, and text lies on top of every shape."""

    def __init__(self, backdrop: Backdrop) -> None:
        self._image = backdrop.image
        self._shapes = Draw(self._image)
        self._texts: list[tuple[tuple[int, int], Image.Image, Colour]] = []  # each one's corner, mask and colour

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._shapes.line(_flat(points), Pen(colour, width))

    def dashes(self, points: Sequence[Point], colour: Colour, width: float, dash: float = 11, gap: float = 8) -> None:
        along = 0.0  # carried round corners, so that a curve of short legs is still dashed
        for start, end in pairwise(points):
            length = math.dist(start, end)
            while along < length:
                if along + dash > 0:
                    ends = max(along, 0), min(along + dash, length)
                    self.line([towards(start, end, distance) for distance in ends], colour, width)
                if along + dash > length:
                    break
                along += dash + gap
            along -= length

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self._shapes.polygon(_flat(points), brush=Brush(colour))

    def outline(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._shapes.polygon(_flat(points), Pen(colour, width))

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        (x, y), radius = centre, radius - BLEED
        self._shapes.ellipse((x - radius, y - radius, x + radius, y + radius), brush=Brush(colour))

    def box(
        self, box: Box, fill: Colour | None, edge: Colour | None = None, width: float = 2, corner: float = 0
    ) -> None:
        """Paint a box with its edge inside it. Its sides move to whole pixels, which keeps them sharp."""
        box = Box(*map(round, box))
        if box.width <= 0 or box.height <= 0:
            return
        if fill:
            self._rectangle(box.grown(-BLEED), corner, brush=Brush(fill))
        if edge:
            self._rectangle(box.grown(-width / 2), corner - width / 2, pen=Pen(edge, width))

    def _rectangle(self, box: Box, corner: float, pen: Pen | None = None, brush: Brush | None = None) -> None:
        if corner > 0:
            self._shapes.rounded_rectangle(box, corner, pen, brush)
        else:
            self._shapes.rectangle(box, pen, brush)

    def text(self, at: Point, text: Text, colour: Colour, align: str = "l") -> None:
        """Write text with its capitals centred on the height of `at`. `align` is l, m or r."""
        mask, (left, top) = text_mask(text)
        start, baseline = at[0] - text.width * ALIGNMENTS[align], at[1] + text.size * CAP_HEIGHT / 2
        self._texts.append(((round(start) + left, round(baseline) + top), mask, colour))

    def image(self, colours: Iterable[Colour]) -> Image.Image:
        """The finished picture, with a palette. `colours` are those that were used, besides the greys."""
        self._shapes.flush()
        pen = ImageDraw.Draw(self._image)
        for corner, mask, colour in self._texts:
            pen.bitmap(corner, mask, colour)
        return in_shades_of(self._image, colours)


def _flat(points: Sequence[Point]) -> list[float]:
    return list(chain.from_iterable(points))
