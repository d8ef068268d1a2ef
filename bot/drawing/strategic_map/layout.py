"""Everything on a strategic map, placed: the header, the hexes, a roster of the crowded ones, and the key."""

import math
from collections import defaultdict
from dataclasses import dataclass

from bot.core.pictures import ColumnRow, MapHex, MapUnit, StrategicMap
from bot.drawing.battle_map.header import KEY_HEIGHT, SPACING, TITLE_HEIGHT
from bot.drawing.font_coverage import side_names
from bot.drawing.geometry import MARGIN, Box
from bot.drawing.strategic_map.counters import Counter, lay_out_counter
from bot.drawing.strategic_map.hex_grid import Grid, number, picture_width
from bot.drawing.strategic_map.hex_layout import Caption, HexLayout, lay_out_hex
from bot.drawing.text import Text, fit

SWATCH = 46  # the room for the symbol before an entry in the header or the key
LINE = 38


@dataclass(frozen=True)
class SideEntry:
    side: int
    name: Caption  # its box begins with the swatch
    note: Caption


@dataclass(frozen=True)
class Legend:
    symbol: str
    caption: Caption  # its box begins with the swatch
    side: int = 0


@dataclass(frozen=True)
class TheatreLayout:
    width: int
    height: int
    title: Text
    sides: list[SideEntry]
    grid: Grid
    hexes: list[HexLayout]
    reach: set[ColumnRow]
    supply: dict[int, set[ColumnRow]]  # for each alliance, by its first member
    abroad: dict[int, set[ColumnRow]]  # the part of that which the alliance does not own
    cut_off: list[ColumnRow]  # owned, and beyond the supply of the owner's alliance
    roster_numbers: list[Caption]
    roster: list[Counter]
    key: list[Legend]


class _Flow:
    """Boxes set like words, in lines down the picture."""

    def __init__(self, top: float, width: float) -> None:
        self._right = width - MARGIN
        self._x = math.inf
        self.bottom = top

    def keep_together(self, width: float) -> None:
        if self._x + width > self._right:
            self._x, self.bottom = MARGIN, self.bottom + LINE

    def take(self, width: float, gap: float) -> Box:
        self.keep_together(width)
        box = Box(self._x, self.bottom - LINE + 3, self._x + width, self.bottom - 3)
        self._x = box.right + gap
        return box


def lay_out_theatre(theatre: StrategicMap) -> TheatreLayout:
    names = side_names(theatre.sides, ((stack.side, stack.label) for stack in theatre.stacks))
    theatre = theatre.model_copy(update={"sides": names})
    width = picture_width(theatre.size)
    sides = _sides(theatre, width)
    grid = Grid.below(max((entry.note.box.bottom + 10 for entry in sides), default=TITLE_HEIGHT), theatre.size)

    sectors = {sector.at: sector for sector in theatre.sectors if grid.holds(sector.at)}
    stacks: dict[ColumnRow, list[MapUnit]] = defaultdict(list)
    for stack in sorted(theatre.stacks, key=lambda stack: (stack.side, stack.ghost, stack.kind, -stack.strength)):
        stacks[stack.at].append(stack)
    hexes = [lay_out_hex(sectors.get(place) or MapHex(at=place), stacks[place], grid) for place in grid.places]

    alliances = list(filter(None, theatre.alliances))
    supply = {
        allies[0]: {place for place, sector in sectors.items() if not set(allies).isdisjoint(sector.supplies)}
        for allies in alliances
    }
    abroad = {
        allies[0]: {place for place in supply[allies[0]] if sectors[place].owner not in allies} for allies in alliances
    }
    cut_off = [
        place
        for allies in alliances
        for place, sector in sectors.items()
        if sector.owner in allies and place not in supply[allies[0]]
    ]

    flow = _Flow(grid.box.bottom + 10, width)
    numbers, roster = _roster({cell.sector.at: stacks[cell.sector.at] for cell in hexes if cell.crowded}, flow)
    flow = _Flow(flow.bottom + 8 * bool(roster), width)
    key = _key(theatre, bool(cut_off), flow)
    title = fit(theatre.title, width - 2 * MARGIN, 34, smallest=28)
    height, reach = round(flow.bottom) + 12, set(filter(grid.holds, theatre.reach))
    return TheatreLayout(width, height, title, sides, grid, hexes, reach, supply, abroad, cut_off, numbers, roster, key)


def _sides(theatre: StrategicMap, width: int) -> list[SideEntry]:
    """Allies are neighbours. Each name has its note beneath it."""
    allied = [side for allies in theatre.alliances for side in allies]
    order = dict.fromkeys([*allied, *range(len(theatre.sides))])
    columns = len(order) if len(order) <= 4 else 3
    notes = dict(enumerate(theatre.notes))
    entries = []
    for index, side in enumerate(order):
        room = (width - 2 * MARGIN) / columns
        left, top = MARGIN + index % columns * room, TITLE_HEIGHT - 4 + index // columns * (KEY_HEIGHT + SPACING)
        name, note = Box(left, top, left + room - 8, top + 32), Box(left + SWATCH, top + 32, left + room - 8, top + 62)
        entries.append(
            SideEntry(
                side,
                Caption(fit(theatre.sides[side], note.width, 28, smallest=22), name),
                Caption(fit(notes.get(side, ""), note.width, 26, smallest=20), note),
            )
        )
    return entries


def _roster(crowds: dict[ColumnRow, list[MapUnit]], flow: _Flow) -> tuple[list[Caption], list[Counter]]:
    numbers, counters = [], []
    for place, stacks in crowds.items():
        text = Text(number(place), 24)
        widths = [lay_out_counter(stack, Box(0, 0, 400, LINE), 25).box.width + 1 for stack in stacks]
        flow.keep_together(text.width + sum(widths) + 8 * len(widths))
        numbers.append(Caption(text, flow.take(text.width, 8)))
        for stack, width in zip(stacks, widths, strict=True):
            counters.append(lay_out_counter(stack, flow.take(width, SPACING if stack is stacks[-1] else 8), 25))
    return numbers, counters


def _key(theatre: StrategicMap, cut_off: bool, flow: _Flow) -> list[Legend]:
    """Only what this map shows."""

    def legend(symbol: str, words: str, side: int = 0) -> Legend:
        text = fit(words, 600, 23)
        return Legend(symbol, Caption(text, flow.take(SWATCH + text.width, 18)), side)

    sectors, stacks = theatre.sectors, theatre.stacks
    worlds = {sector.world for sector in sectors}
    shown = {
        ("hatching", "cut off"): cut_off,
        ("cut", "out of supply"): any(not stack.supplied for stack in stacks),
        ("fighters", "fighters"): any(stack.fighters for stack in stacks),
        ("base", "base"): any(stack.kind == "base" for stack in stacks),
        **{(world, world): world in worlds for world in ("capital", "major", "minor")},
        ("points", "victory points"): any(sector.points for sector in sectors),
        ("battle", "battle"): any(sector.battle for sector in sectors),
        ("ghost", "planned"): any(stack.ghost for stack in stacks),
        ("reach", "in reach"): bool(theatre.reach),
    }
    supply = [
        legend("supply", "/".join(theatre.sides[side] for side in allies) + " supply", allies[0])
        for allies in theatre.alliances
        if allies
    ]
    return supply + [legend(*entry) for entry, present in shown.items() if present]
