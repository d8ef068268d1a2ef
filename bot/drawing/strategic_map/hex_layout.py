"""Lays out the inside of one hex of a strategic map.

The slots below are measured from a hex's centre at zoom 1. They are clear of each other and of every neighbour's.
All text keeps to a slot, so labels cannot overlap.
"""

from dataclasses import dataclass
from itertools import groupby, zip_longest

from bot.core.pictures import MapHex, MapUnit
from bot.drawing.font_coverage import drawable
from bot.drawing.geometry import Box
from bot.drawing.strategic_map.counters import Counter, Form, lay_out_counter
from bot.drawing.strategic_map.hex_grid import Grid, number
from bot.drawing.text import Text, fit

NUMBER = Box(-28, -50, 28, -31)
UPPER, MIDDLE, LOWER = Box(-47, -29, 47, -3), Box(-53, -2, 53, 24), Box(-47, 26, 47, 52)
ALONE = Box(-47, -24, 47, 32)  # a counter with the hex to itself
LARGE_WORLD, WORLD = Box(-25, -27, 25, 23), Box(-15, -30.5, 15, -0.5)
CORNER_WORLD, NUMBER_BESIDE_WORLD = Box(16.5, -54, 41, -29.5), Box(-38, -49, 13, -31)
UNDER_WORLD = Box(-53, 0, 53, 26)


@dataclass(frozen=True)
class Caption:
    text: Text
    box: Box


@dataclass(frozen=True)
class HexLayout:
    map_hex: MapHex
    number: Caption
    world: Caption | None  # its disc, and its victory points
    name: Caption | None
    counters: list[Counter]
    more: Caption | None  # how many units found no room at all
    crowded: bool  # some units are not shown in full


def lay_out_hex(map_hex: MapHex, units: list[MapUnit], grid: Grid) -> HexLayout:
    """Place a hex's number, world, name and counters. The world shrinks to make room for counters."""

    def caption(words: str, slot: Box, size: int) -> Caption:
        box = grid.within(map_hex.at, slot)
        return Caption(fit(words, box.width, round(size * grid.zoom), round(size * grid.zoom * 0.7)), box)

    def counter(unit: MapUnit, slot: Box, size: int, form: Form) -> Counter:
        return lay_out_counter(unit, grid.within(map_hex.at, slot), round(size * grid.zoom), form)

    number_slot = NUMBER
    rows = [UPPER, MIDDLE] if map_hex.name or len(units) < 3 else [UPPER, MIDDLE, LOWER]
    world = None
    if map_hex.world or map_hex.points:
        points = str(map_hex.points or "")
        if not units:
            world = caption(points, LARGE_WORLD, 25)
        elif len(units) == 1:
            world = caption(points, WORLD, 19)
            rows = [UNDER_WORLD]
        else:
            world = caption(points, CORNER_WORLD, 16)
            number_slot = NUMBER_BESIDE_WORLD
    name = caption(map_hex.name, LOWER, 21) if drawable(map_hex.name) else None

    more = None
    if len(units) == 1 and not world and not name:
        counters = [counter(units[0], ALONE, 26, "tall")]
    else:
        slots = _slots(rows, len(units))
        shown = units
        if len(units) > len(slots):
            shown = _each_side_in_turn(units)[: len(slots) - 1]
            more = caption(f"+{len(units) - len(shown)}", slots[-1], 22)
        counters = [
            counter(unit, slot, 23, "line" if slot in rows else "tag") for unit, slot in zip(shown, slots, strict=False)
        ]
    hex_number = caption(number(map_hex.at), number_slot, 21)
    return HexLayout(map_hex, hex_number, world, name, counters, more, crowded=len(units) > len(rows))


def _slots(rows: list[Box], wanted: int) -> list[Box]:
    """Slots for counters: the rows, with just enough of them split in two, from the bottom up."""
    whole = max(0, min(len(rows), 2 * len(rows) - wanted))
    slots = rows[:whole]
    for row in rows[whole:]:
        slots += [row._replace(right=-1), row._replace(left=1)]
    return slots


def _each_side_in_turn(units: list[MapUnit]) -> list[MapUnit]:
    """Interleave units that are sorted by side, so that one side's crowd does not hide that another is there."""
    sides = [list(group) for _, group in groupby(units, lambda unit: unit.side)]
    return [unit for one_of_each in zip_longest(*sides) for unit in one_of_each if unit]
