"""Lays out a strategic map: the header, the hexes, a list of the units in crowded hexes, and the key."""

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
class KeyEntry:
    symbol: str
    caption: Caption  # its box begins with the swatch
    side: int = 0


@dataclass(frozen=True)
class StrategicLayout:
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
    roster: list[Counter]  # the units of crowded hexes, listed in full below the map
    key: list[KeyEntry]


class _Flow:
    """Hands out boxes from left to right, and wraps to a new line as text does."""

    def __init__(self, top: float, width: float) -> None:
        self._right = width - MARGIN
        self._x = math.inf
        self.bottom = top

    def keep_together(self, width: float) -> None:
        """Start a new line unless `width` still fits on this one."""
        if self._x + width > self._right:
            self._x, self.bottom = MARGIN, self.bottom + LINE

    def take(self, width: float, gap: float) -> Box:
        self.keep_together(width)
        box = Box(self._x, self.bottom - LINE + 3, self._x + width, self.bottom - 3)
        self._x = box.right + gap
        return box


def lay_out_strategic_map(strategic_map: StrategicMap) -> StrategicLayout:
    names = side_names(strategic_map.sides, ((unit.side, unit.label) for unit in strategic_map.stacks))
    strategic_map = strategic_map.model_copy(update={"sides": names})
    width = picture_width(strategic_map.size)
    sides = _sides(strategic_map, width)
    grid = Grid.below(max((entry.note.box.bottom + 10 for entry in sides), default=TITLE_HEIGHT), strategic_map.size)

    map_hexes = {map_hex.at: map_hex for map_hex in strategic_map.sectors if grid.holds(map_hex.at)}
    units: dict[ColumnRow, list[MapUnit]] = defaultdict(list)
    for unit in sorted(strategic_map.stacks, key=lambda unit: (unit.side, unit.ghost, unit.kind, -unit.strength)):
        units[unit.at].append(unit)
    hexes = [lay_out_hex(map_hexes.get(place) or MapHex(at=place), units[place], grid) for place in grid.places]

    supply, abroad, cut_off = {}, {}, []
    for allies in filter(None, strategic_map.alliances):
        supplied = {place for place, map_hex in map_hexes.items() if not set(allies).isdisjoint(map_hex.supplies)}
        owned = [place for place, map_hex in map_hexes.items() if map_hex.owner in allies]
        supply[allies[0]] = supplied
        abroad[allies[0]] = supplied.difference(owned)
        cut_off += [place for place in owned if place not in supplied]

    flow = _Flow(grid.box.bottom + 10, width)
    crowded = {cell.map_hex.at: units[cell.map_hex.at] for cell in hexes if cell.crowded}
    numbers, roster = _roster(crowded, flow)
    flow = _Flow(flow.bottom + (8 if roster else 0), width)
    key = _key(strategic_map, bool(cut_off), flow)
    title = fit(strategic_map.title, width - 2 * MARGIN, 34, smallest=28)
    height = round(flow.bottom) + 12
    reach = set(filter(grid.holds, strategic_map.reach))
    return StrategicLayout(
        width, height, title, sides, grid, hexes, reach, supply, abroad, cut_off, numbers, roster, key
    )


def _sides(strategic_map: StrategicMap, width: int) -> list[SideEntry]:
    """The header's entry for each side, with its note beneath its name. Allies are next to each other."""
    allied = [side for allies in strategic_map.alliances for side in allies]
    order = dict.fromkeys([*allied, *range(len(strategic_map.sides))])
    columns = len(order) if len(order) <= 4 else 3
    notes = dict(enumerate(strategic_map.notes))
    entries = []
    for index, side in enumerate(order):
        room = (width - 2 * MARGIN) / columns
        row, column = divmod(index, columns)
        left = MARGIN + column * room
        top = TITLE_HEIGHT - 4 + row * (KEY_HEIGHT + SPACING)
        name = Box(left, top, left + room - 8, top + 32)
        note = Box(left + SWATCH, top + 32, left + room - 8, top + 62)
        entries.append(
            SideEntry(
                side,
                Caption(fit(strategic_map.sides[side], note.width, 28, smallest=22), name),
                Caption(fit(notes.get(side, ""), note.width, 26, smallest=20), note),
            )
        )
    return entries


def _roster(crowded: dict[ColumnRow, list[MapUnit]], flow: _Flow) -> tuple[list[Caption], list[Counter]]:
    """List the crowded hexes: their numbers, and their units' counters in full."""
    numbers, counters = [], []
    for place, units in crowded.items():
        text = Text(number(place), 24)
        widths = [lay_out_counter(unit, Box(0, 0, 400, LINE), 25).box.width + 1 for unit in units]
        flow.keep_together(text.width + sum(widths) + 8 * len(widths))
        numbers.append(Caption(text, flow.take(text.width, 8)))
        for unit, width in zip(units, widths, strict=True):
            counters.append(lay_out_counter(unit, flow.take(width, SPACING if unit is units[-1] else 8), 25))
    return numbers, counters


def _key(strategic_map: StrategicMap, cut_off: bool, flow: _Flow) -> list[KeyEntry]:
    """The key, which explains only the symbols that this map shows."""

    def key_entry(symbol: str, words: str, side: int = 0) -> KeyEntry:
        text = fit(words, 600, 23)
        return KeyEntry(symbol, Caption(text, flow.take(SWATCH + text.width, 18)), side)

    map_hexes, units = strategic_map.sectors, strategic_map.stacks
    worlds = {map_hex.world for map_hex in map_hexes}
    shown = {
        ("hatching", "cut off"): cut_off,
        ("unsupplied", "out of supply"): any(not unit.supplied for unit in units),
        ("fighters", "fighters"): any(unit.fighters for unit in units),
        ("base", "base"): any(unit.kind == "base" for unit in units),
        **{(world, world): world in worlds for world in ("capital", "major", "minor")},
        ("points", "victory points"): any(map_hex.points for map_hex in map_hexes),
        ("battle", "battle"): any(map_hex.battle for map_hex in map_hexes),
        ("ghost", "planned"): any(unit.ghost for unit in units),
        ("reach", "in reach"): bool(strategic_map.reach),
    }
    supply = [
        key_entry("supply", "/".join(strategic_map.sides[side] for side in allies) + " supply", allies[0])
        for allies in strategic_map.alliances
        if allies
    ]
    return supply + [key_entry(*entry) for entry, present in shown.items() if present]
