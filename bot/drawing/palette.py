"""Reduces a finished picture to 256 colours, which makes its file small and quick to write."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image

from bot.drawing.colours import BRIGHT, FRAME, MUTED, SPACE, Colour, mix


def in_shades_of(image: Image.Image, colours: Iterable[Colour]) -> Image.Image:
    """The image in shades of these colours and the greys.

    That is quicker than an adaptive palette, which also loses the faintest lines.
    """
    distinct = tuple(dict.fromkeys([BRIGHT, MUTED, *colours]))
    return image.quantize(palette=_palette(distinct), dither=Image.Dither.NONE)


@lru_cache(maxsize=64)
def _palette(colours: tuple[Colour, ...]) -> Image.Image:
    steps = 254 // len(colours)
    shades = [mix(colour, ((step + 1) / steps) ** 1.5) for colour in colours for step in range(steps)]
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in (SPACE, FRAME, *shades) for channel in colour])
    palette.load()
    return palette
