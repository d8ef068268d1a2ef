"""Outlines of about unit radius, bow up. Each side has its own hull and badge, so that colour is never needed."""

from bot.core.pictures import Point
from bot.drawing.geometry import polar

Outline = list[Point]


def _mirrored(*starboard: Point) -> Outline:
    """A symmetrical outline, from its starboard half."""
    return [*starboard, *((-x, y) for x, y in reversed(starboard) if x)]


def _regular(corners: int, radius: float, turn: float = 0) -> Outline:
    return [polar((0, 0), turn + 360 * corner / corners, radius) for corner in range(corners)]


def star(points: int, inner: float) -> Outline:
    """A star of radius 1, with its inner corners at radius `inner`."""
    return [polar((0, 0), 180 * corner / points, inner if corner % 2 else 1) for corner in range(2 * points)]


HULLS = (
    _mirrored((0, -1.05), (0.68, 0.8), (0, 0.38)),  # dart
    _mirrored((0, -1.05), (0.44, -0.3), (0.44, 0.84), (0.18, 0.84), (0.18, 0.64), (0, 0.64)),  # slab
    _mirrored((0, -1.05), (0.72, 0.1), (0.24, 0.02), (0.24, 0.92), (0, 0.92)),  # arrow
    _mirrored((0, -1.05), (0.62, 0.76), (0, 0.76)),  # wedge
    _mirrored((0, -1.05), (0.28, 0.16), (0.52, 0.2), (0.74, -0.2), (0.74, 0.72), (0, 0.72)),  # trident
    _mirrored((0, -1.05), (0.5, -0.16), (0.2, -0.16), (0.68, 0.76), (0, 0.76)),  # double wedge
)
BADGES = (
    _regular(24, 0.95),
    _regular(4, 1.18, turn=45),
    _regular(4, 1.16),
    _mirrored((0, -1.2), (1.16, 0.8), (0, 0.8)),
    _mirrored((0, -0.9), (0.9, -0.9), (0.9, 0.3), (0, 1.1)),  # shield
    star(6, 0.74),
)
FIGHTER = _mirrored((0, -1), (0.85, 0.85), (0, 0.45))
FLIGHT = ((0, -0.34), (-0.36, 0.26), (0.36, 0.26))  # three fighters on a badge
HEXAGON = _regular(6, 1, turn=-30)  # flat-topped, clockwise from the top left
BURST = star(8, 0.46)
