"""Paints a map, from the back to the front."""

import math
from collections import defaultdict

from bot.core.pictures import BattleMap, Point, Ring, Track
from bot.drawing.battle_map.arrows import Arrow
from bot.drawing.battle_map.background import paint_frame, paint_ground, paint_header
from bot.drawing.battle_map.layout import MapLayout, lay_out_map
from bot.drawing.battle_map.symbols import FLAMES, paint_token
from bot.drawing.battle_map.viewport import Viewport
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BRIGHT, GREY, MUTED, Colour, mix, side_colours
from bot.drawing.geometry import WIDTH, Box, arc, bearing, placed, polar, sweep, towards

ARROWHEAD = ((0, 0), (0.46, 1), (0, 0.8), (-0.46, 1))


def paint_map(scene: BattleMap) -> bytes:
    layout = lay_out_map(scene)
    view = layout.view
    colours = side_colours(scene.sides)
    ink = defaultdict(lambda: GREY, enumerate(colours))  # what belongs to no side is neutral

    canvas = Canvas(view.picture_height)
    paint_ground(canvas, view, scene)
    for piece in layout.pieces:
        if piece.token.kind == "ship" and not piece.token.ghost:
            canvas.glow(piece.at, 2 * piece.radius, ink[piece.token.side])
    for ring in scene.rings:
        _paint_ring(canvas, view, ring, ink[ring.side])
    for track in scene.tracks:
        _paint_move(canvas, view, track, ink[track.side])
    paint_frame(canvas, view)
    paint_header(canvas, layout.header, colours)
    _paint_units(canvas, layout, ink)
    flames = FLAMES.values() if any(token.exhaust or token.hit for token in scene.tokens) else ()
    return canvas.png([*ink.values(), *flames])


def _paint_units(canvas: Canvas, layout: MapLayout, ink: dict[int, Colour]) -> None:
    for piece in layout.pieces:
        colour = ink[piece.token.side]
        if piece.token.ghost:
            paint_token(canvas, piece.token, piece.at, piece.radius, colour)
        elif piece.fanned:
            canvas.line([piece.home, piece.at], mix(colour, 0.8), 2)
            canvas.disc(piece.home, 4 * layout.zoom, colour)
    for label in layout.labels:
        if label.leader:
            canvas.line([label.piece.at, label.leader[1]], mix(ink[label.piece.token.side], 0.6), 1.5)
    for arrow in layout.arrows:
        canvas.line(_shaft(arrow, layout.zoom), ink[arrow.side], 3 * layout.zoom)
    for piece in layout.pieces:
        if not piece.token.ghost:
            paint_token(canvas, piece.token, piece.at, piece.radius, ink[piece.token.side])
    for arrow in layout.arrows:
        head = placed(ARROWHEAD, arrow.points[-1], 19 * layout.zoom, bearing(*arrow.points[-2:]))
        canvas.polygon(head, ink[arrow.side])
    for label in layout.labels:
        colour = ink[label.piece.token.side]
        canvas.box(label.box, mix(colour, 0.09), mix(colour, 0.6) if label.leader else None, 1, corner=6)
        canvas.text(label.box.centre, label.text, colour, "m")
        if label.piece.token.hull < 1:
            _paint_gauge(canvas, label.box, label.piece.token.hull)


def _paint_gauge(canvas: Canvas, label: Box, share: float) -> None:
    """A damaged ship's label is underlined as far as it has hull left."""
    gauge = Box(label.left + 3, label.bottom - label.height / 11, label.right - 3, label.bottom + label.height / 11)
    canvas.box(gauge, mix(MUTED, 0.35))
    canvas.box(gauge._replace(right=gauge.left + gauge.width * max(0, share)), BRIGHT)


def _shaft(arrow: Arrow, zoom: float) -> list[Point]:
    """Stops inside the head, so as not to blunt it."""
    return [*arrow.points[:-1], towards(arrow.points[-1], arrow.points[-2], 12 * zoom)]


def _paint_ring(canvas: Canvas, view: Viewport, ring: Ring, colour: Colour) -> None:
    centre, radius = view.pixel(ring.at), ring.radius * view.scale
    # Far beyond the picture, only the edges of an arc can show, and Pillow is slow to clip huge lines.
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
