"""Gives a replay's maps a steady view. Left alone, each would be cropped to its own units, at its own scale."""

from collections.abc import Sequence

from bot.core.pictures import BattleMap, Point, Token
from bot.drawing.battle_map.viewport import LEAST_HEXES

LEAST_ASPECT, MOST_ASPECT = 0.6, 0.9  # height over width
MOST_SLACK = 2  # how many times wider than a map needs its view may be, before a new view is chosen
LEAST_WIDTH = 36  # game units: wider than a single map's, so that the view need not change every turn
OUT_OF_SIGHT = (1e12, 1e12)


def steady(maps: Sequence[BattleMap]) -> list[BattleMap]:
    """The same maps, all of one shape and with tokens of one size, in a view that changes as seldom as it can."""
    # The layout goes by the number and kinds of tokens, so each map is padded with tokens that are out of sight.
    token_count = max(len(each.tokens) for each in maps) + 1  # at least one is added, for the key
    squadrons = any(token.kind == "squadron" for each in maps for token in each.tokens)
    padding = Token(label="", at=OUT_OF_SIGHT, side=0, kind="squadron" if squadrons else "marker")
    steadied = []
    for battle_map, view in zip(maps, _views(maps), strict=True):
        tokens = battle_map.tokens + [padding] * (token_count - len(battle_map.tokens))
        steadied.append(battle_map.model_copy(update={"close_up": view, "tokens": tokens}))
    return steadied


def _views(maps: Sequence[BattleMap]) -> list[list[Point]]:
    """Two opposite corners of each map's view. Consecutive maps share a view for as long as it suits them all."""
    extents = [_corners(_points(battle_map)) for battle_map in maps]
    across, up = _size(_joined(extents))
    aspect = min(max(up / max(across, 1), LEAST_ASPECT), MOST_ASPECT)
    least_width = 1.5 * LEAST_HEXES if maps[0].hexes else LEAST_WIDTH

    def width(points: Sequence[Point]) -> float:
        across, up = _size(points)
        return max(across, up / aspect, least_width)

    groups = [[extents[0]]]
    for extent in extents[1:]:
        together = [*groups[-1], extent]
        if width(_joined(together)) <= MOST_SLACK * min(map(width, together)):
            groups[-1] = together
        else:
            groups.append([extent])
    views = []
    for group in groups:
        corners = _joined(group)
        (left, bottom), (right, top) = corners
        x, y = (left + right) / 2, (bottom + top) / 2
        half = width(corners) / 2
        view = [(x - half, y - half * aspect), (x + half, y + half * aspect)]
        views += [view] * len(group)
    return views


def _joined(extents: Sequence[Sequence[Point]]) -> list[Point]:
    return _corners([corner for extent in extents for corner in extent])


def _points(battle_map: BattleMap) -> list[Point]:
    points = [token.at for token in battle_map.tokens] + [
        point for track in battle_map.tracks for point in track.points
    ]
    return points or [(0, 0)]


def _corners(points: Sequence[Point]) -> list[Point]:
    """The bottom left and top right corners of the box round the points."""
    xs, ys = zip(*points, strict=True)
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def _size(points: Sequence[Point]) -> Point:
    (left, bottom), (right, top) = _corners(points)
    return right - left, top - bottom
