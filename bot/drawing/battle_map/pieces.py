"""Where tokens are drawn: at their true position if there is room, or else spread out round it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from bot.core.pictures import Point, Token
from bot.drawing.battle_map.occupancy import Occupancy
from bot.drawing.battle_map.viewport import Viewport
from bot.drawing.geometry import bearing, polar

RADII = {"ship": 21, "squadron": 15, "marker": 14}  # at full zoom; the larger has first claim to its place
FAN_GAP = 20  # the gap that a fanned token leaves, enough for an arrowhead


@dataclass(frozen=True)
class Piece:
    """A token with its position and size in pixels."""

    token: Token
    true_at: Point  # the unit's real position
    at: Point  # where it is drawn
    radius: float

    @property
    def fanned(self) -> bool:
        """Whether it is drawn away from its true position."""
        return self.at != self.true_at


def fan_out(tokens: Sequence[Token], view: Viewport, zoom: float) -> list[Piece]:
    """Place the tokens of an open table, ships first. One that would be hidden moves to a free spot nearby.

    Ghosts never move, and push nothing aside.
    """
    pieces = [Piece(token, view.pixel(token.at), view.pixel(token.at), RADII[token.kind] * zoom) for token in tokens]
    ghosts = [piece for piece in pieces if piece.token.ghost]
    real = sorted((piece for piece in pieces if not piece.token.ghost), key=lambda piece: -piece.radius)

    settled: list[Piece] = []
    covered: list[tuple[Piece, Piece]] = []
    for piece in real:
        if host := _hidden_by(piece, settled):
            covered.append((piece, host))
        else:
            settled.append(piece)

    taken = Occupancy(view.plot)
    for piece in settled:
        taken.take_disc(piece.at, piece.radius)
    searches: dict[tuple[Point, int], Iterator[Point]] = {}  # a stack's next token carries on from the last one's place
    for piece, host in covered:
        stack = piece.true_at, piece.token.side
        if stack not in searches:
            reach = host.radius + piece.radius + FAN_GAP * zoom
            searches[stack] = _places(host, _best_bearing(piece, host, real), reach, piece.radius)
        room = piece.radius + 5 * zoom
        free = ((x, y) for x, y in searches[stack] if taken.is_free(x - room, y - room, x + room, y + room))
        at = next(free, piece.true_at)
        taken.take_disc(at, piece.radius)
        settled.append(replace(piece, at=at))
    return settled + ghosts


def fit_in_hexes(tokens: Sequence[Token], view: Viewport, zoom: float) -> list[Piece]:
    """Place the tokens of a hex board. Those that share a hex shrink, so as to stay inside it."""
    pieces = []
    for token in tokens:
        centre, radius = view.pixel(token.at), RADII[token.kind] * zoom
        stack = [other for other in tokens if other.at == token.at and (token.ghost or not other.ghost)]
        if len(stack) == 1:
            pieces.append(Piece(token, centre, centre, radius))
        elif token.ghost:  # each stands at the side that it would face
            at = polar(centre, token.heading or 0, view.scale * 0.3)
            pieces.append(Piece(token, at, at, min(radius, view.scale / 5)))
        else:
            index = next(index for index, other in enumerate(stack) if other is token)
            at = polar(centre, 270 + 360 * index / len(stack), view.scale / 4)
            pieces.append(Piece(token, centre, at, min(radius, view.scale / 3)))
    return pieces


def _hidden_by(piece: Piece, others: Sequence[Piece]) -> Piece | None:
    """The first of the others that would hide the piece."""
    # Ships are slim, and their places matter most, so they may lie closer to each other.
    share = 0.7 if piece.token.kind == "ship" else 0.95
    for other in others:
        if math.dist(piece.at, other.at) < (piece.radius + other.radius) * share:
            return other
    return None


def _best_bearing(piece: Piece, host: Piece, pieces: Sequence[Piece]) -> float:
    """The direction in which to move a piece off the `host` that hides it.

    That is the way it really lies. On the very same spot, an escort goes astern and an enemy towards its own fleet.
    """
    if math.dist(piece.true_at, host.true_at) > 1:
        return bearing(host.true_at, piece.true_at)
    if piece.token.side == host.token.side:
        return (host.token.heading or 0) + 135
    xs, ys = zip(*(other.true_at for other in pieces if other.token.side == piece.token.side), strict=True)
    return bearing(host.true_at, (fmean(xs), fmean(ys)))


def _places(host: Piece, best: float, reach: float, radius: float) -> Iterator[Point]:
    """Places in widening rings round the host, each ring's nearest to the best bearing first."""
    for distance in range(round(reach), 900, round(1.5 * radius)):
        count = round(math.tau * distance / radius)
        for step in range(count):
            turn = (step + 1) // 2 * 360 / count
            yield polar(host.at, best + turn if step % 2 else best - turn, distance)
