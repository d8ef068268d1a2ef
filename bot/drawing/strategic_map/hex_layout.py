"""What goes where inside one hex of a theatre.

The slots below, about a hex's centre at zoom 1, are clear of each other and of the slots of every neighbour. Whatever
is written keeps to a slot, so labels cannot overlap.
"""

from dataclasses import dataclass
from itertools import groupby

from bot.core.pictures import MapHex, MapUnit
from bot.drawing.font_coverage import drawable
from bot.drawing.geometry import Box
from bot.drawing.strategic_map.counters import Counter, lay_out_counter
from bot.drawing.strategic_map.hex_grid import Grid, number
from bot.drawing.text import Text, fit

NUMBER = Box(-28, -50, 28, -31)
UPPER, MIDDLE, LOWER = Box(-47, -29, 47, -3), Box(-53, -2, 53, 24), Box(-47, 26, 47, 52)
ALONE = Box(-47, -24, 47, 32)  # a counter with the hex to itself
LARGE_WORLD, WORLD = Box(-25, -27, 25, 23), Box(-15, -30.5, 15, -0.5)
TUCKED_WORLD, NUMBER_BESIDE_WORLD = Box(16.5, -54, 41, -29.5), Box(-38, -49, 13, -31)
UNDER_WORLD = Box(-53, 0, 53, 26)


@dataclass(frozen=True)
class Caption:
    text: Text
    box: Box


@dataclass(frozen=True)
class HexLayout:
    sector: MapHex
    number: Caption
    world: Caption | None  # its disc, and its victory points
    name: Caption | None
    counters: list[Counter]
    more: Caption | None  # how many stacks found no room at all
    crowded: bool  # some stacks are not shown in full


def lay_out_hex(sector: MapHex, stacks: list[MapUnit], grid: Grid) -> HexLayout:
    def caption(words: str, slot: Box, size: int) -> Caption:
        box = grid.within(sector.at, slot)
        return Caption(fit(words, box.width, round(size * grid.zoom), round(size * grid.zoom * 0.7)), box)

    world, digits = None, NUMBER
    rows = [UPPER, MIDDLE] if sector.name or len(stacks) < 3 else [UPPER, MIDDLE, LOWER]
    if sector.world or sector.points:
        disc = (LARGE_WORLD, WORLD, TUCKED_WORLD)[min(len(stacks), 2)]
        world = caption(str(sector.points or ""), disc, (25, 19, 16)[min(len(stacks), 2)])
        rows = [UNDER_WORLD] if disc == WORLD else rows
        digits = NUMBER_BESIDE_WORLD if disc == TUCKED_WORLD else NUMBER
    name = caption(sector.name, LOWER, 21) if drawable(sector.name) else None

    more = None
    if len(stacks) == 1 and not world and not name:
        counters = [lay_out_counter(stacks[0], grid.within(sector.at, ALONE), round(26 * grid.zoom), "tall")]
    else:
        slots = _halved(rows, len(stacks))
        shown = stacks
        if len(stacks) > len(slots):
            shown = _each_side_in_turn(stacks)[: len(slots) - 1]
            more = caption(f"+{len(stacks) - len(shown)}", slots[-1], 22)
        counters = [
            lay_out_counter(
                stack, grid.within(sector.at, slot), round(23 * grid.zoom), "line" if slot in rows else "tag"
            )
            for stack, slot in zip(shown, slots, strict=False)
        ]
    return HexLayout(
        sector, caption(number(sector.at), digits, 21), world, name, counters, more, len(stacks) > len(rows)
    )


def _halved(rows: list[Box], wanted: int) -> list[Box]:
    """As few rows split in two as will make so many slots, from the bottom up."""
    whole = max(0, min(len(rows), 2 * len(rows) - wanted))
    return rows[:whole] + [half for row in rows[whole:] for half in (row._replace(right=-1), row._replace(left=1))]


def _each_side_in_turn(stacks: list[MapUnit]) -> list[MapUnit]:
    """So that one side's crowd does not hide that another is there. The stacks come sorted by side."""
    ranked = [pair for _, group in groupby(stacks, lambda stack: stack.side) for pair in enumerate(group)]
    return [stack for _, stack in sorted(ranked, key=lambda pair: pair[0])]
