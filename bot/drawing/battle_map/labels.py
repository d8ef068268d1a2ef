"""Where labels go: beside their tokens if possible, and never on each other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from bot.core.pictures import Point
from bot.drawing.battle_map.arrows import Arrow
from bot.drawing.battle_map.occupancy import Occupancy
from bot.drawing.battle_map.pieces import Piece
from bot.drawing.battle_map.symbols import EXHAUST_LENGTHS
from bot.drawing.geometry import Box, angle_between, bearing, polar, towards
from bot.drawing.text import Text, fit

WIDE_GAP = 70  # from here on, twice as many bearings are tried
GAPS = (4, 10, 18, 28, 40, 54, WIDE_GAP, *range(90, 1000, 24))  # tried between a token and its label
NEIGHBOUR_RANGE = 130

# What each flaw in a label's position costs, in pixels of extra gap. The cheapest position wins.
FACING_THE_CROWD = 14
COVERING_A_LINE = 36
LEADER_CROSSING = 50
BESIDE_ANOTHER = 16


@dataclass(frozen=True)
class Label:
    piece: Piece
    text: Text
    box: Box
    leader: tuple[Point, Point] | None  # a line from the piece, if it would not be clear whose label this is


def place_labels(pieces: Sequence[Piece], arrows: Sequence[Arrow], plot: Box, size: int) -> list[Label]:
    """Place the labels one by one, the hardest first. One is left out only when the plot is full."""
    real = [piece for piece in pieces if not piece.token.ghost]
    stack_centres = {piece.true_at for piece in real if piece.fanned}

    def priority(entry: tuple[Piece, list[Piece]]) -> tuple[bool, int]:
        """The middle of a stack comes before the labels that would enclose it. Then come the long and crowded."""
        piece, neighbours = entry
        return piece.at not in stack_centres, -len(neighbours) * len(piece.token.label)

    placer = _Placer(pieces, arrows, plot.grown(-3))
    labelled = [(piece, _neighbours(piece, real)) for piece in pieces if piece.token.label.strip()]
    labels = []
    for piece, neighbours in sorted(labelled, key=priority):
        if label := placer.place(piece, fit(piece.token.label, 10 * size, size), neighbours):
            labels.append(label)
    return labels


class _Placer:
    """Finds room for one label after another, and remembers what is taken."""

    def __init__(self, pieces: Sequence[Piece], arrows: Sequence[Arrow], bounds: Box) -> None:
        self._solid = Occupancy(bounds)  # tokens and labels
        self._lines = Occupancy(bounds)  # what is better left showing
        self._full = False
        for piece in pieces:
            may_be_covered = piece.token.ghost and not piece.token.label
            layer = self._lines if may_be_covered else self._solid
            layer.take_disc(piece.at, piece.radius - 1)
            self._lines.take_line(piece.true_at, piece.at)
            if piece.token.exhaust:
                astern, length = (piece.token.heading or 0) + 180, EXHAUST_LENGTHS[piece.token.exhaust] * piece.radius
                for share in (0.45, 0.6, 0.75, 0.9):
                    self._solid.take_disc(polar(piece.at, astern, share * length), piece.radius / 3)
        for arrow in arrows:
            self._lines.take_disc(arrow.points[-1], 10)
            for start, end in pairwise(arrow.points):
                self._lines.take_line(start, end)

    def place(self, piece: Piece, text: Text, neighbours: list[Piece]) -> Label | None:
        box = None if self._full else self._best_box(piece, text, neighbours)
        if box is None:
            self._full = True  # so that hundreds more don't each search the whole plot
            return None
        self._solid.take(*box)
        leader = _leader(piece, box)
        if math.dist(*leader) < 14 and not _beside_another(box, neighbours):
            return Label(piece, text, box, None)
        self._lines.take_line(*leader)
        return Label(piece, text, box, leader)

    def _best_box(self, piece: Piece, text: Text, neighbours: list[Piece]) -> Box | None:
        """The cheapest free position. The slower checks are skipped once a position cannot be the cheapest."""
        width, height = text.width + 0.4 * text.size, 1.1 * text.size
        outward = round(_outward(piece, neighbours) / 5) * 5  # so that its directions are usually cached
        x, y = piece.at
        best, best_cost = None, math.inf
        directions = _directions(16, outward)
        for gap in GAPS:
            if gap >= best_cost:
                break
            if gap == WIDE_GAP:
                directions = _directions(32, outward)
            distance = piece.radius + gap
            for direction_cost, across, down, leftward, upward in directions:
                cost = gap + direction_cost
                if cost >= best_cost:
                    break
                left = x + across * distance - leftward * width
                top = y + down * distance - upward * height
                if not self._solid.is_free(left, top, left + width, top + height):
                    continue
                if not self._lines.is_free(left, top, left + width, top + height):
                    cost += COVERING_A_LINE
                if cost >= best_cost:
                    continue
                box = Box(left, top, left + width, top + height)
                if _beside_another(box, neighbours):
                    cost += BESIDE_ANOTHER
                if cost < best_cost and gap > 10:
                    start, end = _leader(piece, box)
                    if self._solid.crosses(towards(start, end, 8), end):
                        cost += LEADER_CROSSING
                if cost < best_cost:
                    best, best_cost = box, cost
        return best


@lru_cache(maxsize=256)
def _directions(count: int, outward: int) -> list[tuple[float, ...]]:
    """Directions in which to try a label, the cheapest first.

    Each has its cost, its step across and down, and the shares of the label that lie to the left of and above its end.
    """
    directions: list[tuple[float, ...]] = []
    for step in range(count):
        degrees = 360 * step / count
        across, down = polar((0, 0), degrees, 1)
        cost = FACING_THE_CROWD * angle_between(degrees, outward) / 180 + (2 if step % 4 else 0)
        leftward, upward = (max(0, min(1, 0.5 - along)) for along in (across, down))
        directions.append((cost, across, down, leftward, upward))
    return sorted(directions)


def _leader(piece: Piece, box: Box) -> tuple[Point, Point]:
    end = box.grown(-2).nearest(piece.at)
    return towards(piece.at, end, piece.radius), end


def _neighbours(piece: Piece, pieces: Sequence[Piece]) -> list[Piece]:
    return [other for other in pieces if other is not piece and math.dist(other.at, piece.at) < NEIGHBOUR_RANGE]


def _beside_another(box: Box, neighbours: list[Piece]) -> bool:
    """Whether a label here would be so near another piece that it could be taken for that one's."""
    left, top, right, bottom = box
    for other in neighbours:
        (x, y), near = other.at, other.radius + 12
        in_reach = left - near < x < right + near and top - near < y < bottom + near  # far quicker to ask
        if in_reach and math.dist(box.nearest(other.at), other.at) < near:
            return True
    return False


def _outward(piece: Piece, neighbours: list[Piece]) -> float:
    """The bearing away from a piece's neighbours, the nearest counting most. With none, below it."""
    x, y = 0.0, 0.001
    for other in neighbours:
        weight = 1 / max(math.dist(piece.at, other.at), 1) ** 2
        x += (piece.at[0] - other.at[0]) * weight
        y += (piece.at[1] - other.at[1]) * weight
    return bearing((0, 0), (x, y))
