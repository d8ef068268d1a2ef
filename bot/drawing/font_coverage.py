"""Leaves out of a name any character that the bundled font would draw as an empty box."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib import resources

from PIL import ImageFont

_MISSING_CHARACTER = "\uffff"  # no font has it


@cache
def _small_font() -> ImageFont.FreeTypeFont:
    with resources.as_file(resources.files("bot.drawing") / "fonts" / "DejaVuSansCondensed-Bold.ttf") as path:
        return ImageFont.truetype(path, 16, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _bitmap(character: str) -> bytes:
    return bytes(_small_font().getmask(character))


def drawable(words: str) -> str:
    """The words as one line of characters that the font has. It may be empty, as a unit is still known by its tag."""
    line = "".join(filter(str.isprintable, " ".join(words.split())))
    if line.isascii():
        return line
    empty_box = _bitmap(_MISSING_CHARACTER)
    kept = "".join(character for character in line if _bitmap(character) != empty_box)
    return " ".join(kept.split()).lstrip(", ")


def side_names(sides: Sequence[str], labels: Iterable[tuple[int, str]]) -> list[str]:
    """The sides' names for a key. One that cannot be drawn gives way to the letters of that side's tags.

    `labels` has each unit's side and label.
    """
    letters: dict[int, str] = {}
    for side, label in sorted(labels, key=lambda each: len(each[1])):  # a ship's tag is shorter than its fighters'
        if tag := re.search(r"([A-Z]+)\d", label):
            letters.setdefault(side, tag[1])
    return [drawable(name) or letters.get(side, f"Side {side + 1}") for side, name in enumerate(sides)]
