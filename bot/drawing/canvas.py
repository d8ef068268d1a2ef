"""An anti-aliased drawing surface, measured in the finished picture's pixels and saved as a PNG."""

import io
import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw

from bot.core.pictures import Point
from bot.drawing.colours import BRIGHT, FRAME, MUTED, SPACE, Colour, mix
from bot.drawing.geometry import WIDTH, Box, towards
from bot.drawing.text import OVERSAMPLE, Text, font

CAP_HEIGHT = 0.73  # of the font, as a share of its size


class Canvas:
    def __init__(self, height: int, width: int = WIDTH) -> None:
        self._image = Image.new("RGB", (width * OVERSAMPLE, height * OVERSAMPLE), SPACE)
        self._draw = ImageDraw.Draw(self._image)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._draw.line(_points(points), colour, _pixels(width))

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
        self._draw.polygon(_points(points), colour)

    def outline(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self.line([*points, points[0]], colour, width)
        for corner in points:
            self.disc(corner, width / 2 - 0.5, colour)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._draw.ellipse(_box(Box.around(centre, 2 * radius, 2 * radius)), colour)

    def box(
        self, box: Box, fill: Colour | None, edge: Colour | None = None, width: float = 2, corner: float = 0
    ) -> None:
        self._draw.rounded_rectangle(_box(box), _pixels(corner), fill, edge, _pixels(width))

    def glow(self, centre: Point, radius: float, colour: Colour) -> None:
        corner = _pixels(centre[0] - radius), _pixels(centre[1] - radius)
        self._draw.bitmap(corner, _glow(_pixels(2 * radius)), colour)

    def text(self, at: Point, text: Text, colour: Colour, align: str = "l") -> None:
        """Write text with its capitals centred on the height of `at`. `align` is l, m or r."""
        mask, (left, top) = _text_mask(text, align)
        self._draw.bitmap((_pixels(at[0]) + left, _pixels(at[1] + text.size * CAP_HEIGHT / 2) + top), mask, colour)

    def png(self, colours: Iterable[Colour]) -> bytes:
        """The finished picture. `colours` are those that were used, besides the greys."""
        image = self._image.reduce(OVERSAMPLE).quantize(palette=_palette(colours), dither=Image.Dither.NONE)
        file = io.BytesIO()
        image.save(file, "PNG", compress_level=3)  # the default takes over twice as long to save a sixth
        return file.getvalue()


def _palette(colours: Iterable[Colour]) -> Image.Image:
    """A palette of shades of each colour. It is quicker than an adaptive one, which also loses the faintest lines."""
    distinct = list(dict.fromkeys([BRIGHT, MUTED, *colours]))
    steps = 254 // len(distinct)
    shades = [mix(colour, ((step + 1) / steps) ** 1.5) for colour in distinct for step in range(steps)]
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in (SPACE, FRAME, *shades) for channel in colour])
    return palette


@lru_cache(maxsize=2048)
def _text_mask(text: Text, align: str) -> tuple[Image.Image, tuple[int, int]]:
    """The words as a mask, and its corner from their anchor on the baseline."""
    left, top, right, bottom = map(int, font(text.size).getbbox(text.words, anchor=align + "s"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text.words, 255, font(text.size), anchor=align + "s")
    return mask, (left, top)


@cache
def _glow(diameter: int) -> Image.Image:
    """A round mask that fades from its centre to nothing."""
    edge = 181  # the gradient's level at the middle of each side
    fade = [round(110 * max(0, 1 - level / edge) ** 1.6) for level in range(256)]
    return Image.radial_gradient("L").point(fade).resize((diameter, diameter), Image.Resampling.BILINEAR)


def _pixels(length: float) -> int:
    return round(length * OVERSAMPLE)


def _points(points: Sequence[Point]) -> list[tuple[int, int]]:
    return [(_pixels(x), _pixels(y)) for x, y in points]


def _box(box: Box) -> tuple[int, int, int, int]:
    # Pillow includes the far edges.
    left, top = _pixels(box.left), _pixels(box.top)
    return left, top, max(left, _pixels(box.right) - 1), max(top, _pixels(box.bottom) - 1)
