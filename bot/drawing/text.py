"""The bundled font: fitting words to a width, and setting them."""

from functools import lru_cache
from importlib import resources
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.drawing.font_coverage import drawable

OVERSAMPLE = 2  # text is set this much larger and then reduced, so that hinting does not distort its letters


class Text(NamedTuple):
    words: str
    size: int

    @property
    def width(self) -> float:
        return _width(self)


@lru_cache(maxsize=4096)
def _width(text: Text) -> float:
    return font(text.size).getlength(text.words) / OVERSAMPLE


@lru_cache(maxsize=64)
def font(size: int) -> ImageFont.FreeTypeFont:
    # By path, because Pillow would keep a copy of the font's bytes for every size.
    with resources.as_file(resources.files("bot.drawing") / "fonts" / "DejaVuSansCondensed-Bold.ttf") as path:
        return ImageFont.truetype(path, size * OVERSAMPLE)


@lru_cache(maxsize=2048)
def text_mask(text: Text) -> tuple[Image.Image, tuple[int, int]]:
    """The words as a mask, and its top left corner from the start of their baseline."""
    left, top, right, bottom = (int(edge // OVERSAMPLE) for edge in font(text.size).getbbox(text.words, anchor="ls"))
    mask = Image.new("L", ((right - left + 1) * OVERSAMPLE, (bottom - top + 1) * OVERSAMPLE))
    ImageDraw.Draw(mask).text((-left * OVERSAMPLE, -top * OVERSAMPLE), text.words, 255, font(text.size), anchor="ls")
    return mask.reduce(OVERSAMPLE), (left, top)


def fit(words: str, width: float, size: int, smallest: int | None = None) -> Text:
    """The words as one line no wider than `width`: shrunk as far as size `smallest`, and then cut."""
    words = drawable(words[:200])
    text = Text(words, size)
    while text.width > width and text.size > (smallest or size):
        text = Text(words, text.size - 1)
    while text.width > width and words:
        words = words[:-1].rstrip()
        text = Text(words + "…", text.size)
    return text
