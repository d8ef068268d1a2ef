"""Paints the background of a strategic map: ownership, supply, and where the selected fleet could go."""

import math
from collections import defaultdict

from bot.core.pictures import MapHex, Point
from bot.drawing.backdrop import Backdrop
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BRIGHT, MUTED, SPACE, Colour, SideColours, mix
from bot.drawing.geometry import placed, towards
from bot.drawing.shapes import BADGES
from bot.drawing.strategic_map.layout import StrategicLayout
from bot.drawing.strategic_map.symbols import NO_SUPPLY_COLOUR

TINT, TINT_IN_REACH = 0.17, 0.36


def tint(map_hex: MapHex, layout: StrategicLayout, colours: SideColours) -> Colour:
    """A hex's background colour."""
    if map_hex.at in layout.reach:
        return mix(colours[map_hex.owner], TINT_IN_REACH)
    return SPACE if map_hex.owner is None else mix(colours[map_hex.owner], TINT)


def paint_tints(backdrop: Backdrop, layout: StrategicLayout, colours: SideColours) -> None:
    for cell in layout.hexes:
        if (colour := tint(cell.map_hex, layout, colours)) != SPACE:
            backdrop.polygon(layout.grid.corners(cell.map_hex.at), colour)


def paint_territory(canvas: Canvas, layout: StrategicLayout, colours: SideColours) -> None:
    """Paint the hexes' sides, their owners' borders, and hatching where they are cut off from supply."""
    grid = layout.grid
    corners = {place: grid.corners(place) for place in grid.places}
    territories = defaultdict(set)
    for cell in layout.hexes:
        territories[cell.map_hex.owner].add(cell.map_hex.at)
    for place in layout.cut_off:
        paint_hatching(canvas, corners[place], 3 * grid.zoom)
    for outline in corners.values():
        canvas.line(outline[:4], mix(MUTED, 0.42), 1.5)  # the other three sides are its neighbours'
    for side in grid.border(corners, 0):
        canvas.line(side, mix(MUTED, 0.42), 1.5)
    for owner, territory in territories.items():
        if owner is not None:
            for side in grid.border(territory, 2):
                canvas.line(side, mix(colours[owner], 0.85), 3.5 * grid.zoom)
    for side in grid.border(layout.reach, 0):
        canvas.line(side, BRIGHT, 5 * grid.zoom)


def paint_supply(canvas: Canvas, layout: StrategicLayout, colours: SideColours) -> None:
    """Paint a dotted line round each alliance's supply, and a pip in each hex that it supplies but does not own.

    Both are in its first member's colour. Its own hexes need no pip, because they are hatched where they are cut off.
    """
    grid = layout.grid
    for index, (leader, supplied) in enumerate(layout.supply.items()):
        for start, end in grid.border(supplied, 10 + 7 * (index % 3), map_edge=False):
            length = math.dist(start, end)
            count = max(1, round(length / (12 * grid.zoom)))
            for dot in range(count):
                canvas.disc(towards(start, end, length * dot / count), 3.3 * grid.zoom, colours[leader])
    for cell in layout.hexes:
        if not (cell.counters or cell.world):
            leaders = [leader for leader, reached in layout.abroad.items() if cell.map_hex.at in reached]
            x, y = grid.centre(cell.map_hex.at)
            for index, leader in enumerate(leaders):
                at = x + (2 * index + 1 - len(leaders)) * 8 * grid.zoom, y
                paint_pip(canvas, leader, at, 5.5 * grid.zoom, colours[leader])


def paint_pip(canvas: Canvas, side: int, at: Point, radius: float, colour: Colour) -> None:
    canvas.polygon(placed(BADGES[side % len(BADGES)], at, radius), colour)


def paint_hatching(canvas: Canvas, corners: list[Point], width: float) -> None:
    """Paint stripes across a hex, so placed that they carry on into its neighbours."""
    radius = math.dist(corners[0], corners[1])
    stripes = 4 if radius > 25 else 2
    for stripe in range(stripes):
        along = radius * (stripe + 0.5) / stripes
        for left, right in ((5, 0), (3, 2)):  # one stripe on each side of the diagonal from corner 4 to corner 1
            ends = [towards(corners[left], corners[4], along), towards(corners[right], corners[1], along)]
            canvas.line(ends, mix(NO_SUPPLY_COLOUR, 0.5), width)
