"""Paints a battle map, from the back to the front."""

import math

from PIL import Image

from bot.core.pictures import BattleMap, Point, Ring, Track
from bot.drawing.battle_map.arrows import Arrow
from bot.drawing.battle_map.background import canvas_with_background, paint_border, paint_header
from bot.drawing.battle_map.layout import MapLayout, lay_out_map
from bot.drawing.battle_map.symbols import EXHAUST_COLOURS, paint_token
from bot.drawing.battle_map.viewport import Viewport
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BRIGHT, MUTED, Colour, SideColours, colours_by_side, mix
from bot.drawing.geometry import WIDTH, Box, arc, bearing, placed, polar, sweep, towards

ARROWHEAD = ((0, 0), (0.46, 1), (0, 0.8), (-0.46, 1))


def paint_battle_map(battle_map: BattleMap) -> Image.Image:
    layout = lay_out_map(battle_map)
    view = layout.view
    colours = colours_by_side(battle_map.sides)

    ships = [piece for piece in layout.pieces if piece.token.kind == "ship" and not piece.token.ghost]
    glows = [(ship.at, ship.radius, colours[ship.token.side]) for ship in ships]
    canvas = canvas_with_background(view, battle_map, glows)
    for ring in battle_map.rings:
        _paint_ring(canvas, view, ring, colours[ring.side])
    for track in battle_map.tracks:
        _paint_move(canvas, view, track, colours[track.side])
    paint_border(canvas, view)
    paint_header(canvas, layout.header, colours)
    _paint_units(canvas, layout, colours)
    used = list(colours.values())
    if any(token.exhaust or token.hit for token in battle_map.tokens):
        used += EXHAUST_COLOURS.values()
    return canvas.image(used)


def _paint_units(canvas: Canvas, layout: MapLayout, colours: SideColours) -> None:
    for piece in layout.pieces:
        colour = colours[piece.token.side]
        if piece.token.ghost:
            paint_token(canvas, piece.token, piece.at, piece.radius, colour)
        elif piece.fanned:
            canvas.line([piece.true_at, piece.at], mix(colour, 0.8), 2)
            canvas.disc(piece.true_at, 4 * layout.zoom, colour)
    for label in layout.labels:
        if label.leader:
            canvas.line([label.piece.at, label.leader[1]], mix(colours[label.piece.token.side], 0.6), 1.5)
    for arrow in layout.arrows:
        canvas.line(_shaft(arrow, layout.zoom), colours[arrow.side], 3 * layout.zoom)
    for piece in layout.pieces:
        if not piece.token.ghost:
            paint_token(canvas, piece.token, piece.at, piece.radius, colours[piece.token.side])
    for arrow in layout.arrows:
        head = placed(ARROWHEAD, arrow.points[-1], 19 * layout.zoom, bearing(*arrow.points[-2:]))
        canvas.polygon(head, colours[arrow.side])
    for label in layout.labels:
        colour = colours[label.piece.token.side]
        canvas.box(label.box, mix(colour, 0.09), mix(colour, 0.6) if label.leader else None, 1, corner=6)
        canvas.text(label.box.centre, label.text, colour, "m")
        if label.piece.token.hull < 1:
            _paint_gauge(canvas, label.box, label.piece.token.hull)


def _paint_gauge(canvas: Canvas, label: Box, share: float) -> None:
    """Underline a damaged ship's label as far as it has hull left."""
    gauge = Box(label.left + 3, label.bottom - label.height / 11, label.right - 3, label.bottom + label.height / 11)
    canvas.box(gauge, mix(MUTED, 0.35))
    canvas.box(gauge._replace(right=gauge.left + gauge.width * max(0, share)), BRIGHT)


def _shaft(arrow: Arrow, zoom: float) -> list[Point]:
    """An arrow's line. It stops inside the head, so as not to blunt the point."""
    return [*arrow.points[:-1], towards(arrow.points[-1], arrow.points[-2], 12 * zoom)]


def _paint_ring(canvas: Canvas, view: Viewport, ring: Ring, colour: Colour) -> None:
    centre, radius = view.pixel(ring.at), ring.radius * view.scale
    # Far beyond the picture, only the edges of an arc can show, and huge lines overflow the canvas.
    radius = min(radius, math.dist(centre, view.plot.centre) + WIDTH)
    span = ring.span or (0, 360)
    canvas.line(arc(centre, radius, span), mix(colour, 0.42), 1.5)
    if sweep(span) < 360:
        canvas.line([polar(centre, span[0], radius), centre, polar(centre, span[1], radius)], mix(colour, 0.34), 1.5)


def _paint_move(canvas: Canvas, view: Viewport, track: Track, colour: Colour) -> None:
    points = [view.pixel(point) for point in track.points]
    if track.style == "ghost":
        canvas.dashes(points, mix(colour, 0.85), 3)
    elif track.style == "wake" and points:
        canvas.line(points, mix(colour, 0.3), 4)
        for point in points:
            canvas.disc(point, 2, mix(colour, 0.3))
        canvas.disc(points[0], 4.5, mix(colour, 0.36))
