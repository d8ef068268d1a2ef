"""The little picture on a sheet's card, by which a system is found without reading."""

from bot.core.pictures import Glyph, Point
from bot.drawing.canvas import Canvas
from bot.drawing.colours import Colour
from bot.drawing.geometry import arc, placed
from bot.drawing.shapes import FIGHTER, FLIGHT, Outline, star


def _curve(radius: float, start: float = 0, end: float = 360, centre: Point = (0, 0)) -> Outline:
    return arc(centre, radius, (start, end))


def _closed(*corners: Point) -> Outline:
    return [*corners, corners[0]]


_FLIGHT = [placed(FIGHTER, at, 0.45) for at in placed(FLIGHT, (0, 0.05), 1.5)]
_STROKES: dict[Glyph, list[Outline]] = {
    "drive": [_closed((-0.35, -0.85), (0.35, -0.85), (0.7, 0.1), (-0.7, 0.1))],
    "sensor": [_curve(0.66), *(placed([(0, 0.4), (0, 1)], (0, 0), 1, turn) for turn in range(0, 360, 90))],
    "defence": [_curve(0.9)],
    "screen": [_curve(radius, 295, 65, (0, 0.55)) for radius in (0.7, 1.1)],
    "store": [_closed((-0.8, -0.7), (0.8, -0.7), (0.8, 0.7), (-0.8, 0.7)), [(-0.8, -0.25), (0.8, -0.25)]],
    "core": [_curve(0.9), _curve(0.55)],
}
_FILLS: dict[Glyph, list[Outline]] = {
    "drive": [[(-0.42, 0.3), (0.42, 0.3), (0, 1.05)]],
    "jump": [[(0.35, -1), (-0.6, 0.15), (-0.05, 0.15), (-0.35, 1), (0.6, -0.15), (0.05, -0.15)]],
    "sensor": [_curve(0.14)],
    "defence": [placed(star(6, 0.35), (0, 0), 0.68)],
    "screen": [_curve(0.24, centre=(0, 0.55))],
    "core": [_curve(0.24)],
    "craft": _FLIGHT,
    "ship": [placed(FIGHTER, (0, 0), 0.85)],
    "base": [star(4, 0.45)],
}


def paint_glyph(canvas: Canvas, glyph: Glyph, centre: Point, radius: float, colour: Colour) -> None:
    for stroke in _STROKES.get(glyph, ()):
        canvas.line(placed(stroke, centre, radius), colour, radius / 8)
    for fill in _FILLS.get(glyph, ()):
        canvas.polygon(placed(fill, centre, radius), colour)
