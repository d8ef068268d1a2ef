"""Where a map's title and its key of the sides go."""

import math
from dataclasses import dataclass

from bot.core.pictures import BattleMap
from bot.drawing.font_coverage import side_names
from bot.drawing.geometry import MARGIN, WIDTH, Box
from bot.drawing.text import Text, fit

TITLE_HEIGHT, KEY_HEIGHT = 64, 42
SHIP_WIDTH, SQUADRON_WIDTH = 38, 34  # of the symbols before a side's name
SPACING = 24
ROOM = WIDTH - 2 * MARGIN


@dataclass(frozen=True)
class KeyEntry:
    name: Text
    box: Box


@dataclass(frozen=True)
class Header:
    title: Text
    key: list[KeyEntry]  # one for each side, in order
    height: float
    squadrons: bool  # whether the key shows their symbol


def lay_out_header(battle_map: BattleMap) -> Header:
    """Place the title and the key. The key goes beside the title if it fits, else on a line below, else in columns."""
    title = fit(battle_map.title, ROOM, 34, smallest=28)
    squadrons = any(token.kind == "squadron" for token in battle_map.tokens)
    swatch = SHIP_WIDTH + SQUADRON_WIDTH if squadrons else SHIP_WIDTH
    sides = side_names(battle_map.sides, ((token.side, token.label) for token in battle_map.tokens))
    names = [fit(name, ROOM / 2 - swatch - SPACING, 28) for name in sides]
    length = sum(swatch + name.width + SPACING for name in names) - SPACING
    if title.width + 2 * SPACING + length <= ROOM:
        key = _line(names, swatch, WIDTH - MARGIN - length, (TITLE_HEIGHT - KEY_HEIGHT) / 2)
        return Header(title, key, TITLE_HEIGHT, squadrons)
    top = TITLE_HEIGHT - 6
    key = _line(names, swatch, MARGIN, top) if length <= ROOM else _columns(sides, swatch, top)
    return Header(title, key, max((entry.box.bottom for entry in key), default=top) + 8, squadrons)


def _entry(name: Text, swatch: float, left: float, top: float) -> KeyEntry:
    return KeyEntry(name, Box(left, top, left + swatch + name.width, top + KEY_HEIGHT))


def _line(names: list[Text], swatch: float, left: float, top: float) -> list[KeyEntry]:
    key = []
    for name in names:
        key.append(_entry(name, swatch, left, top))
        left = key[-1].box.right + SPACING
    return key


def _columns(sides: list[str], swatch: float, top: float) -> list[KeyEntry]:
    longest = max(fit(side, ROOM, 26).width for side in sides)
    columns = 3 if len(sides) > 4 and swatch + longest + 8 <= ROOM / 3 else 2
    rows, width = math.ceil(len(sides) / columns), ROOM / columns
    key = []
    for index, side in enumerate(sides):
        column, row = divmod(index, rows)
        name = fit(side, width - swatch - 8, 26, smallest=22)
        key.append(_entry(name, swatch, MARGIN + column * width, top + row * KEY_HEIGHT))
    return key
