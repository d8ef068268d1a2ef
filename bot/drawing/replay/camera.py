"""Holds a run of maps steady. Left alone, each would be cropped to its own fight, at its own size."""

from collections.abc import Sequence

from bot.core.pictures import BattleMap, Point, Token
from bot.drawing.battle_map.viewport import LEAST_HEXES

FLATTEST, TALLEST = 0.6, 0.9  # height over width
LOOSEST = 2  # how much wider than a map's own fight the view may be, before the camera cuts to a closer one
NARROWEST = 36  # game units: wider than a still map, so that it need not cut every turn
OFFSTAGE = (1e12, 1e12)


def steady(scenes: Sequence[BattleMap]) -> list[BattleMap]:
    """The same maps, all of one shape and with tokens of one size, under a camera that moves as seldom as it can."""
    fights = [_corners(_points(scene)) for scene in scenes]
    across, up = _size([corner for fight in fights for corner in fight])
    shape = min(max(up / max(across, 1), FLATTEST), TALLEST)
    least = 1.5 * LEAST_HEXES if scenes[0].hexes else NARROWEST

    def width(points: Sequence[Point]) -> float:
        across, up = _size(points)
        return max(across, up / shape, least)

    shots: list[list[list[Point]]] = []
    for fight in fights:
        longer = [*shots[-1], fight] if shots else []
        if longer and width([corner for each in longer for corner in each]) <= LOOSEST * min(map(width, longer)):
            shots[-1] = longer
        else:
            shots.append([fight])
    views = []
    for shot in shots:
        (left, bottom), (right, top) = corners = _corners([corner for fight in shot for corner in fight])
        x, y, half = (left + right) / 2, (bottom + top) / 2, width(corners) / 2
        views += [[(x - half, y - half * shape), (x + half, y + half * shape)]] * len(shot)

    # The layout goes by the number and kinds of tokens, so those that a map lacks wait out of sight.
    most = max(len(scene.tokens) for scene in scenes) + 1  # at least one, for the key
    squadrons = any(token.kind == "squadron" for scene in scenes for token in scene.tokens)
    extra = Token(label="", at=OFFSTAGE, side=0, kind="squadron" if squadrons else "marker")
    return [
        scene.model_copy(update={"close_up": view, "tokens": scene.tokens + [extra] * (most - len(scene.tokens))})
        for scene, view in zip(scenes, views, strict=True)
    ]


def _points(scene: BattleMap) -> list[Point]:
    points = [token.at for token in scene.tokens] + [point for track in scene.tracks for point in track.points]
    return points or [(0, 0)]


def _corners(points: Sequence[Point]) -> list[Point]:
    xs, ys = zip(*points, strict=True)
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def _size(points: Sequence[Point]) -> Point:
    (left, bottom), (right, top) = _corners(points)
    return right - left, top - bottom
