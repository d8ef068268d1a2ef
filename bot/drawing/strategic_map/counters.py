"""A stack as a counter: what is written on it, and where."""

from dataclasses import dataclass
from typing import Literal

from bot.core.pictures import MapUnit
from bot.drawing.geometry import Box
from bot.drawing.text import Text, fit

Role = Literal["base", "tag", "cut", "strength", "fighters"]

# In ems.
END = 0.25  # left clear at each end, for the shape that tells the side
PADDING = 0.2
SYMBOLS: dict[Role, float] = {"base": 0.62, "cut": 0.14, "fighters": 0.5}
LONGEST_TAG = 6


@dataclass(frozen=True)
class Field:
    role: Role
    text: Text
    box: Box


@dataclass(frozen=True)
class Counter:
    stack: MapUnit
    box: Box
    fields: list[Field]


def lay_out_counter(stack: MapUnit, room: Box, size: int, form: Literal["tall", "line", "tag"] = "line") -> Counter:
    """Centred in the room, with its writing shrunk as far as half size to fit, and then its tag cut."""
    names: dict[Role, str] = {"base": ""} if stack.kind == "base" and form != "tag" else {}
    names["tag"] = fit(stack.label, LONGEST_TAG * size, size).words
    if not stack.supplied:
        names["cut"] = "!"
    figures: dict[Role, str] = {"strength": str(stack.strength)}
    if stack.fighters:
        figures["fighters"] = str(stack.fighters)
    lines = {"tall": [names, figures], "line": [names | figures], "tag": [names]}[form]

    smallest = size // 2
    while (length := max(_length(line, size) for line in lines)) > room.width and size > smallest:
        size = max(smallest, min(size - 1, round(size * room.width / length)))
    if (excess := _length(lines[0], size) - room.width) > 0:
        lines[0]["tag"] = fit(names["tag"], Text(names["tag"], size).width - excess, size).words

    width = min(room.width, max(length, room.height * 1.1))
    box = Box.around(room.centre, width, room.height)
    height = box.height / len(lines)
    strips = [box._replace(top=box.top + n * height, bottom=box.top + (n + 1) * height) for n in range(len(lines))]
    fields = [field for line, strip in zip(lines, strips, strict=True) for field in _spread(line, size, strip)]
    return Counter(stack, box, fields)


def _width(role: Role, text: Text) -> float:
    return text.width + (PADDING + SYMBOLS.get(role, 0)) * text.size


def _length(line: dict[Role, str], size: int) -> float:
    return sum(_width(role, Text(words, size)) for role, words in line.items()) + 2 * END * size


def _spread(line: dict[Role, str], size: int, strip: Box) -> list[Field]:
    """Side by side, with the spare room going to the tag, or else to the strength."""
    spare = strip.width - _length(line, size)
    fields, left = [], strip.left + END * size
    for role, words in line.items():
        text = Text(words, size)
        right = left + _width(role, text) + spare * (role == ("tag" if "tag" in line else "strength"))
        fields.append(Field(role, text, strip._replace(left=left, right=right)))
        left = right
    return fields
