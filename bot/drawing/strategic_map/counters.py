"""Lays out a unit's counter on a strategic map: what is written on it, and where."""

from dataclasses import dataclass
from typing import Literal

from bot.core.pictures import MapUnit
from bot.drawing.geometry import Box
from bot.drawing.text import Text, fit

Role = Literal["base", "tag", "unsupplied", "strength", "fighters"]
Form = Literal["tall", "line", "tag"]  # two lines, one line, or the tag with no figures

# Widths, as multiples of the text's size.
END_WIDTH = 0.25  # left clear at each end, for the shape that tells the side
PADDING = 0.2
SYMBOL_WIDTHS: dict[Role, float] = {"base": 0.62, "unsupplied": 0.14, "fighters": 0.5}
LONGEST_TAG = 6


@dataclass(frozen=True)
class Field:
    """One item on a counter."""

    role: Role
    text: Text
    box: Box


@dataclass(frozen=True)
class Counter:
    unit: MapUnit
    box: Box
    fields: list[Field]


def lay_out_counter(unit: MapUnit, room: Box, size: int, form: Form = "line") -> Counter:
    """Centre a counter in `room`. To fit, its text shrinks as far as half of `size`, and then its tag is cut."""
    lines = _lines(unit, size, form)
    smallest = size // 2
    while (length := max(_length(line, size) for line in lines)) > room.width and size > smallest:
        size = max(smallest, min(size - 1, round(size * room.width / length)))
    excess = _length(lines[0], size) - room.width
    if excess > 0:
        tag = lines[0]["tag"]
        lines[0]["tag"] = fit(tag, Text(tag, size).width - excess, size).words

    width = min(room.width, max(length, room.height * 1.1))
    box = Box.around(room.centre, width, room.height)
    height = box.height / len(lines)
    fields = []
    for index, line in enumerate(lines):
        strip = box._replace(top=box.top + index * height, bottom=box.top + (index + 1) * height)
        fields += _lay_out_line(line, size, strip)
    return Counter(unit, box, fields)


def _lines(unit: MapUnit, size: int, form: Form) -> list[dict[Role, str]]:
    """What is written on each line of the counter."""
    names: dict[Role, str] = {}
    if unit.kind == "base" and form != "tag":
        names["base"] = ""
    names["tag"] = fit(unit.label, LONGEST_TAG * size, size).words
    if not unit.supplied:
        names["unsupplied"] = "!"
    figures: dict[Role, str] = {"strength": str(unit.strength)}
    if unit.fighters:
        figures["fighters"] = str(unit.fighters)
    return {"tall": [names, figures], "line": [names | figures], "tag": [names]}[form]


def _width(role: Role, text: Text) -> float:
    return text.width + (PADDING + SYMBOL_WIDTHS.get(role, 0)) * text.size


def _length(line: dict[Role, str], size: int) -> float:
    return sum(_width(role, Text(words, size)) for role, words in line.items()) + 2 * END_WIDTH * size


def _lay_out_line(line: dict[Role, str], size: int, strip: Box) -> list[Field]:
    """Set a line's fields side by side. The spare room goes to the tag, or else to the strength."""
    spare = strip.width - _length(line, size)
    stretched = "tag" if "tag" in line else "strength"
    fields = []
    left = strip.left + END_WIDTH * size
    for role, words in line.items():
        text = Text(words, size)
        right = left + _width(role, text)
        if role == stretched:
            right += spare
        fields.append(Field(role, text, strip._replace(left=left, right=right)))
        left = right
    return fields
