"""Lays out attack tracks as arrows between pieces, which may have been fanned away from the track's own ends."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.pictures import Point, Track
from bot.drawing.battle_map.pieces import Piece
from bot.drawing.battle_map.viewport import Viewport
from bot.drawing.geometry import bearing, polar, towards

SHORTEST = 20  # pixels at full zoom: a head with no shaft


@dataclass(frozen=True)
class Arrow:
    points: list[Point]  # two or more, the tip last
    side: int


def lay_out_arrows(tracks: Sequence[Track], pieces: Sequence[Piece], view: Viewport, zoom: float) -> list[Arrow]:
    """An arrow for each attack. A track has only its ends, so in a stack the likeliest pieces are picked."""
    real = [piece for piece in pieces if not piece.token.ghost]
    drawn: Counter[tuple[Point, int]] = Counter()
    arrows = []
    for track in tracks:
        if track.style != "attack" or not track.points:
            continue
        path = [view.pixel(point) for point in track.points]
        start, end = path[0], path[-1]
        attackers = [
            piece for piece in real if piece.token.side == track.side and math.dist(piece.true_at, start) < 0.5
        ]
        targets = [piece for piece in real if piece.token.side != track.side and math.dist(piece.true_at, end) < 0.5]
        if len(attackers) > 1 and math.dist(start, end) < 0.5:
            # Several attacks inside one stack come from different pieces, and seldom from its ship.
            attackers = [piece for piece in attackers if piece.token.kind != "ship"] or attackers
            attackers = [attackers[drawn[start, track.side] % len(attackers)]]
            drawn[start, track.side] += 1
        tail = (attackers[0].at, attackers[0].radius) if attackers else (start, 0)
        tip = (targets[0].at, targets[0].radius) if targets else (end, 0)
        arrows.append(Arrow(_between(tail, path[1:-1], tip, SHORTEST * zoom), track.side))
    return arrows


def _between(tail: tuple[Point, float], bends: list[Point], tip: tuple[Point, float], shortest: float) -> list[Point]:
    """A path from the rim of one disc to the rim of another."""
    (start, start_radius), (end, end_radius) = tail, tip
    if bends:
        return [towards(start, bends[0], start_radius), *bends, towards(end, bends[-1], end_radius)]
    distance = math.dist(start, end)
    back = bearing(end, start) if distance > 0.5 else -45
    to_tail = max(distance - start_radius, shortest + end_radius / 2)
    if distance <= end_radius:  # the attacker is on top of its target
        to_tail = end_radius + 2 * shortest
    return [polar(end, back, to_tail), polar(end, back, min(end_radius, to_tail - shortest))]
