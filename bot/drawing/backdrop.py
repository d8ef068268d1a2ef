"""What lies beneath everything else in a picture: flat colours and glows.

Its edges are not smoothed, which makes large or many shapes far quicker to paint here than on a canvas.
"""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bot.core.pictures import Point
from bot.drawing.colours import SPACE, Colour
from bot.drawing.geometry import WIDTH, Box

# Once a block this large has been freed, glibc keeps freed memory for reuse (mallopt(3), M_MMAP_THRESHOLD).
# Otherwise it returns each picture's buffers to the system, and getting them back adds half to a map's time.
bytes(16_000_000)


class Backdrop:
    def __init__(self, height: int, width: int = WIDTH) -> None:
        self.image = Image.new("RGB", (width, height), SPACE)
        self._pen = ImageDraw.Draw(self.image)

    def box(self, box: Box, colour: Colour) -> None:
        left, top, right, bottom = map(round, box)
        if left < right and top < bottom:
            self._pen.rectangle((left, top, right - 1, bottom - 1), colour)  # Pillow includes the far edges

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        """Fill a shape. Its edge is jagged, so a line should be painted over it."""
        self._pen.polygon(points, colour)

    def glow(self, centre: Point, radius: float, colour: Colour) -> None:
        corner = round(centre[0] - radius), round(centre[1] - radius)
        self._pen.bitmap(corner, _glow_mask(round(2 * radius)), colour)


@lru_cache(maxsize=32)
def _glow_mask(diameter: int) -> Image.Image:
    """A round mask that fades from its centre to nothing."""
    edge = 181  # the gradient's level at the middle of each side
    fade = [round(110 * max(0, 1 - level / edge) ** 1.6) for level in range(256)]
    return Image.radial_gradient("L").point(fade).resize((diameter, diameter), Image.Resampling.BILINEAR)
