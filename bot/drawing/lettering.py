"""Leaving out of a name whatever the bundled font would draw as an empty box."""

from functools import cache, lru_cache
from importlib import resources

from PIL import ImageFont

_NO_SUCH = "\uffff"  # no font has it


@cache
def _sample() -> ImageFont.FreeTypeFont:
    with resources.as_file(resources.files("bot.drawing") / "fonts" / "DejaVuSansCondensed-Bold.ttf") as path:
        return ImageFont.truetype(path, 16, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _shape(character: str) -> bytes:
    return bytes(_sample().getmask(character))


def legible(words: str) -> str:
    """One line. A unit is still known by its tag, and a name with nothing left is a question mark."""
    line = "".join(filter(str.isprintable, " ".join(words.split())))
    if line.isascii():
        return line
    return " ".join("".join(each for each in line if _shape(each) != _shape(_NO_SUCH)).split()) or "?"
