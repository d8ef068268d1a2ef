"""The ground of a strategic map: who owns it, whose supply reaches it, and where the unit in hand could go."""

import math
from collections import defaultdict

from bot.core.pictures import MapHex, Point
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BRIGHT, MUTED, SPACE, Colour, mix
from bot.drawing.geometry import placed, towards
from bot.drawing.shapes import BADGES
from bot.drawing.strategic_map.layout import TheatreLayout
from bot.drawing.strategic_map.symbols import ALARM

Inks = dict[int | None, Colour]  # by side
TINT, TINT_IN_REACH = 0.17, 0.36


def tint(sector: MapHex, layout: TheatreLayout, ink: Inks) -> Colour:
    if sector.at in layout.reach:
        return mix(ink[sector.owner], TINT_IN_REACH)
    return SPACE if sector.owner is None else mix(ink[sector.owner], TINT)


def paint_territory(canvas: Canvas, layout: TheatreLayout, ink: Inks) -> None:
    grid = layout.grid
    corners = {place: grid.corners(place) for place in grid.places}
    realms = defaultdict(set)
    for cell in layout.hexes:
        realms[cell.sector.owner].add(cell.sector.at)
        if (colour := tint(cell.sector, layout, ink)) != SPACE:
            canvas.polygon(corners[cell.sector.at], colour)
    for place in layout.cut_off:
        paint_hatching(canvas, corners[place], 3 * grid.zoom)
    for outline in corners.values():
        canvas.line(outline[:4], mix(MUTED, 0.42), 1.5)  # the other three sides are its neighbours'
    for side in grid.border(corners, 0):
        canvas.line(side, mix(MUTED, 0.42), 1.5)
    for owner, realm in realms.items():
        if owner is not None:
            for side in grid.border(realm, 2):
                canvas.line(side, mix(ink[owner], 0.85), 3.5 * grid.zoom)
    for side in grid.border(layout.reach, 0):
        canvas.line(side, BRIGHT, 5 * grid.zoom)


def paint_supply(canvas: Canvas, layout: TheatreLayout, ink: Inks) -> None:
    """Beads along the limit of an alliance's supply, and a pip in each hex that it reaches abroad.

    Both are in its first member's colour. Home needs no pip, because it is hatched where it is cut off.
    """
    grid = layout.grid
    for index, (leader, supplied) in enumerate(layout.supply.items()):
        for start, end in grid.border(supplied, 10 + 7 * (index % 3), rim=False):
            length = math.dist(start, end)
            count = max(1, round(length / (12 * grid.zoom)))
            for bead in range(count):
                canvas.disc(towards(start, end, length * bead / count), 3.3 * grid.zoom, ink[leader])
    for cell in layout.hexes:
        if not (cell.counters or cell.world):
            leaders = [leader for leader, reached in layout.abroad.items() if cell.sector.at in reached]
            x, y = grid.centre(cell.sector.at)
            for index, leader in enumerate(leaders):
                at = x + (2 * index + 1 - len(leaders)) * 8 * grid.zoom, y
                paint_pip(canvas, leader, at, 5.5 * grid.zoom, ink[leader])


def paint_pip(canvas: Canvas, side: int, at: Point, radius: float, colour: Colour) -> None:
    canvas.polygon(placed(BADGES[side % len(BADGES)], at, radius), colour)


def paint_hatching(canvas: Canvas, corners: list[Point], width: float) -> None:
    """Stripes across a hex, which carry on into its neighbours."""
    radius = math.dist(corners[0], corners[1])
    stripes = 4 if radius > 25 else 2
    for stripe in range(stripes):
        along = radius * (stripe + 0.5) / stripes
        for start, end in (((5, 4), (0, 1)), ((3, 4), (2, 1))):
            ends = [towards(corners[corner], corners[next_], along) for corner, next_ in (start, end)]
            canvas.line(ends, mix(ALARM, 0.5), width)
