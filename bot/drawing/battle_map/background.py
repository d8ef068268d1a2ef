"""Paints all of a battle map but its units: the stars, grid and table edge, the coordinates, the title and the key."""

import math
import random
from collections.abc import Iterable
from functools import cache
from itertools import product

from bot.core.hexes import Hex
from bot.core.pictures import BattleMap, Point, Token
from bot.drawing.backdrop import Backdrop
from bot.drawing.battle_map.header import TITLE_HEIGHT, Header
from bot.drawing.battle_map.symbols import paint_token
from bot.drawing.battle_map.viewport import FOOTER_HEIGHT, Viewport, coordinate
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BRIGHT, FRAME, MUTED, Colour, SideColours, mix
from bot.drawing.geometry import MARGIN, WIDTH, Box, placed
from bot.drawing.shapes import HEXAGON

HEX_COLOUR = mix(MUTED, 0.26)
HEX_LINE_WIDTH = 1.8


type Glow = tuple[Point, float, Colour]  # a ship's place, radius and colour


def canvas_with_background(view: Viewport, battle_map: BattleMap, glows: Iterable[Glow]) -> Canvas:
    """A new canvas with the stars, the ships' glows, and either the hexes or the grid and the table's edge."""
    backdrop = Backdrop(view.picture_height)
    if battle_map.table:
        for strip in _strips_between(view.plot, _table_box(view, battle_map.table, view.plot)):
            backdrop.box(strip, FRAME)
    if not battle_map.hexes:
        _paint_grid(backdrop, view)
    for at, radius, colour in glows:
        backdrop.glow(at, 2 * radius, colour)

    canvas = Canvas(backdrop)
    for star in _stars():
        canvas.disc(*star)
    if battle_map.hexes:
        _paint_hexes(canvas, view, *battle_map.hexes)
    elif battle_map.table:
        beyond = view.plot.grown(8)  # so that an edge which is out of sight ends up under the border
        canvas.box(_table_box(view, battle_map.table, beyond).grown(1.5), None, mix(MUTED, 0.7), 3)
    return canvas


def _table_box(view: Viewport, size: Point, clip: Box) -> Box:
    top_left, bottom_right = view.pixel((0, size[1])), view.pixel((size[0], 0))
    return Box(*clip.nearest(top_left), *clip.nearest(bottom_right))


@cache
def _stars() -> list[tuple[Point, float, Colour]]:
    """The place, radius and colour of each star. They are the same on every map."""
    chance = random.Random(0)
    stars = []
    for _ in range(170):
        at = chance.uniform(0, WIDTH), chance.uniform(0, WIDTH)
        stars.append((at, chance.choice((0.7, 0.7, 1, 1.4)), mix(MUTED, chance.uniform(0.2, 0.55))))
    return stars


def _paint_grid(backdrop: Backdrop, view: Viewport) -> None:
    """Paint a line at each coordinate, and fainter ones between."""
    plot, step = view.plot, view.grid_step()
    divisions = 2 if str(step).startswith("2") else 5
    for spacing, strength in ((max(1, step // divisions), 0.055), (step, 0.23)):
        for x in view.columns(spacing).values():
            backdrop.box(Box(round(x), plot.top, round(x) + 1, plot.bottom), mix(MUTED, strength))
        for y in view.rows(spacing).values():
            backdrop.box(Box(plot.left, round(y), plot.right, round(y) + 1), mix(MUTED, strength))


def _paint_hexes(canvas: Canvas, view: Viewport, columns: int, rows: int) -> None:
    radius = view.scale / math.sqrt(3)
    near = view.plot.grown(radius)
    for column, row in product(range(1, columns + 1), range(1, rows + 1)):
        centre = view.pixel(Hex(column, row).point)
        if near.contains(centre):
            corners = placed(HEXAGON, centre, radius)
            if 1 < column < columns and 1 < row < rows:
                canvas.line(corners[:4], HEX_COLOUR, HEX_LINE_WIDTH)  # the other three sides are its neighbours'
            else:
                canvas.outline(corners, HEX_COLOUR, HEX_LINE_WIDTH)


def paint_border(canvas: Canvas, view: Viewport) -> None:
    """Paint the margins and their coordinates. This covers any ring or track that runs outside the plot."""
    plot = view.plot
    for strip in _strips_between(Box(0, 0, WIDTH, view.picture_height), plot):
        canvas.box(strip, FRAME)
    canvas.box(plot, None, mix(MUTED, 0.3), 1)
    step = view.grid_step()
    for value, x in view.columns(step).items():
        if x + coordinate(value).width / 2 < WIDTH - 2:
            canvas.line([(x, plot.bottom), (x, plot.bottom + 6)], MUTED, 2)
            canvas.text((x, plot.bottom + FOOTER_HEIGHT / 2 + 1), coordinate(value), MUTED, "m")
    for value, y in view.rows(step).items():
        canvas.line([(plot.left - 6, y), (plot.left, y)], MUTED, 2)
        canvas.text((plot.left - 10, y), coordinate(value), MUTED, "r")


def paint_header(canvas: Canvas, header: Header, colours: SideColours) -> None:
    canvas.text((MARGIN, TITLE_HEIGHT / 2), header.title, BRIGHT)
    for side, entry in enumerate(header.key):
        colour = colours[side]
        left, y = entry.box.left, entry.box.centre[1]
        ship = Token(label="", at=(0, 0), side=side, kind="ship", heading=0)
        paint_token(canvas, ship, (left + 13, y + 1), 17, colour)
        if header.squadrons:
            paint_token(canvas, Token(label="", at=(0, 0), side=side, kind="squadron"), (left + 47, y + 1), 13, colour)
        canvas.text((entry.box.right, y), entry.name, colour, "r")


def _strips_between(outer: Box, inner: Box) -> list[Box]:
    """Four boxes that cover the part of `outer` that is outside `inner`."""
    return [
        outer._replace(bottom=inner.top),
        outer._replace(top=inner.bottom),
        inner._replace(left=outer.left, right=inner.left),
        inner._replace(left=inner.right, right=outer.right),
    ]
