"""The bundled font, and fitting words to a width."""

from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

from PIL import ImageFont

from bot.drawing.font_coverage import drawable

OVERSAMPLE = 2  # pictures are painted this much larger and then reduced, which smooths their edges


class Text(NamedTuple):
    words: str
    size: int

    @property
    def width(self) -> float:
        return _width(self)


@lru_cache(maxsize=4096)
def _width(text: Text) -> float:
    return font(text.size).getlength(text.words) / OVERSAMPLE


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    # By path, because Pillow would keep a copy of the font's bytes for every size.
    with resources.as_file(resources.files("bot.drawing") / "fonts" / "DejaVuSansCondensed-Bold.ttf") as path:
        return ImageFont.truetype(path, size * OVERSAMPLE)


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
