"""What surrounds the fight: stars, grid and table beneath it, and the frame with its title, key and coordinates."""

import math
import random
from itertools import product

from bot.core.hexes import Hex
from bot.core.pictures import BattleMap, Token
from bot.drawing.battle_map.header import TITLE_HEIGHT, Header
from bot.drawing.battle_map.symbols import paint_token
from bot.drawing.battle_map.viewport import FOOT, Viewport, coordinate
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BRIGHT, FRAME, MUTED, Colour, mix
from bot.drawing.geometry import MARGIN, WIDTH, Box, polar


def paint_ground(canvas: Canvas, view: Viewport, scene: BattleMap) -> None:
    plot, table = view.plot, scene.table
    if table:
        corner, opposite = plot.nearest(view.pixel((0, table[1]))), plot.nearest(view.pixel((table[0], 0)))
        _paint_outside(canvas, plot, Box(*corner, *opposite))

    sky = random.Random(0)
    for _ in range(170):
        star = sky.uniform(0, WIDTH), sky.uniform(0, WIDTH)
        canvas.disc(star, sky.choice((0.7, 0.7, 1, 1.4)), mix(MUTED, sky.uniform(0.2, 0.55)))
    if scene.hexes:
        _paint_hexes(canvas, view, *scene.hexes)
        return

    step = view.grid_step()
    fine = step // (2 if str(step)[0] == "2" else 5) or step
    for spacing, strength in ((fine, 0.055), (step, 0.23)):
        for x in view.columns(spacing).values():
            canvas.box(Box(round(x), plot.top, round(x) + 1, plot.bottom), mix(MUTED, strength))
        for y in view.rows(spacing).values():
            canvas.box(Box(plot.left, round(y), plot.right, round(y) + 1), mix(MUTED, strength))

    if table:
        beyond = plot.grown(8)  # so that an edge which is out of sight ends up under the frame
        corner, opposite = beyond.nearest(view.pixel((0, table[1]))), beyond.nearest(view.pixel((table[0], 0)))
        canvas.box(Box(*corner, *opposite).grown(1.5), None, mix(MUTED, 0.7), 3)


def _paint_hexes(canvas: Canvas, view: Viewport, columns: int, rows: int) -> None:
    radius = view.scale / math.sqrt(3)
    near = view.plot.grown(radius)
    for column, row in product(range(1, columns + 1), range(1, rows + 1)):
        centre = view.pixel(Hex(column, row).point)
        if near.nearest(centre) == centre:
            canvas.line([polar(centre, 30 + 60 * corner, radius) for corner in range(7)], mix(MUTED, 0.26), 1.5)


def paint_frame(canvas: Canvas, view: Viewport) -> None:
    """Painted after the rings, which it clips."""
    plot = view.plot
    _paint_outside(canvas, Box(0, 0, WIDTH, view.picture_height), plot)
    canvas.box(plot, None, mix(MUTED, 0.3), 1)
    step = view.grid_step()
    for value, x in view.columns(step).items():
        if x + coordinate(value).width / 2 < WIDTH - 2:
            canvas.line([(x, plot.bottom), (x, plot.bottom + 6)], MUTED, 2)
            canvas.text((x, plot.bottom + FOOT / 2 + 1), coordinate(value), MUTED, "m")
    for value, y in view.rows(step).items():
        canvas.line([(plot.left - 6, y), (plot.left, y)], MUTED, 2)
        canvas.text((plot.left - 10, y), coordinate(value), MUTED, "r")


def paint_header(canvas: Canvas, header: Header, colours: list[Colour]) -> None:
    canvas.text((MARGIN, TITLE_HEIGHT / 2), header.title, BRIGHT)
    for side, (entry, colour) in enumerate(zip(header.key, colours, strict=True)):
        left, y = entry.box.left, entry.box.centre[1]
        ship = Token(label="", at=(0, 0), side=side, kind="ship", heading=0)
        paint_token(canvas, ship, (left + 13, y + 1), 17, colour)
        if header.squadrons:
            paint_token(canvas, Token(label="", at=(0, 0), side=side, kind="squadron"), (left + 47, y + 1), 13, colour)
        canvas.text((entry.box.right, y), entry.name, colour, "r")


def _paint_outside(canvas: Canvas, outer: Box, inner: Box) -> None:
    for strip in (
        outer._replace(bottom=inner.top),
        outer._replace(top=inner.bottom),
        outer._replace(right=inner.left),
        outer._replace(left=inner.right),
    ):
        canvas.box(strip, FRAME)
