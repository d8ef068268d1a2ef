"""Leaving out of a name whatever the bundled font would draw as an empty box."""

import re
from collections.abc import Iterable, Sequence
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


def drawable(words: str) -> str:
    """One line, which may be empty: a unit is still known by its tag, and a world by its hex."""
    line = "".join(filter(str.isprintable, " ".join(words.split())))
    if line.isascii():
        return line
    return " ".join("".join(each for each in line if _shape(each) != _shape(_NO_SUCH)).split()).lstrip(", ")


def side_names(sides: Sequence[str], labels: Iterable[tuple[int, str]]) -> list[str]:
    """A side whose name cannot be drawn goes by the letters of its units' tags. `labels` has each unit's side."""
    letters: dict[int, str] = {}
    for side, label in sorted(labels, key=lambda each: len(each[1])):  # a ship's tag is shorter than its fighters'
        if tag := re.search(r"([A-Z]+)\d", label):
            letters.setdefault(side, tag[1])
    return [drawable(name) or letters.get(side, f"Side {side + 1}") for side, name in enumerate(sides)]
