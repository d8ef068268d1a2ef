"""Where tokens are drawn: at their true place if there is room, else fanned out round it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from bot.core.pictures import Point, Token
from bot.drawing.battle_map.occupancy import Occupancy
from bot.drawing.battle_map.viewport import Viewport
from bot.drawing.geometry import Box, angle_between, bearing, polar

RADII = {"ship": 21, "squadron": 15, "marker": 14}  # at full zoom; the larger has first claim to its place
TETHER = 20  # the gap that a fanned token leaves, enough for an arrowhead


@dataclass(frozen=True)
class Piece:
    """A token as it is drawn."""

    token: Token
    home: Point  # its true place
    at: Point
    radius: float

    @property
    def fanned(self) -> bool:
        return self.at != self.home


def fan_out(tokens: Sequence[Token], view: Viewport, zoom: float) -> list[Piece]:
    """Every token as a piece, ships first. Ghosts never move, and push nothing aside."""
    pieces = [Piece(token, view.pixel(token.at), view.pixel(token.at), RADII[token.kind] * zoom) for token in tokens]
    ghosts = [piece for piece in pieces if piece.token.ghost]
    real = sorted((piece for piece in pieces if not piece.token.ghost), key=lambda piece: -piece.radius)

    settled: list[Piece] = []
    covered: list[tuple[Piece, Piece]] = []
    for piece in real:
        if host := next((other for other in settled if _hides(other, piece)), None):
            covered.append((piece, host))
        else:
            settled.append(piece)

    taken = Occupancy(view.plot)
    for piece in settled:
        taken.take_disc(piece.at, piece.radius)
    searches: dict[tuple[Point, int], Iterator[Point]] = {}  # a stack's next token carries on from the last one's place
    for piece, host in covered:
        stack = piece.home, piece.token.side
        if stack not in searches:
            reach = host.radius + piece.radius + TETHER * zoom
            searches[stack] = _places(host, _best_bearing(piece, host, real), reach, piece.radius)
        room = 2 * piece.radius + 10 * zoom
        at = next((place for place in searches[stack] if taken.is_free(Box.around(place, room, room))), piece.home)
        taken.take_disc(at, piece.radius)
        settled.append(replace(piece, at=at))
    return settled + ghosts


def huddle(tokens: Sequence[Token], view: Viewport, zoom: float) -> list[Piece]:
    """On a board the hex is what matters, so those that share one shrink and stay inside it."""
    pieces = []
    for token in tokens:
        home, radius = view.pixel(token.at), RADII[token.kind] * zoom
        stack = [other for other in tokens if other.at == token.at and (token.ghost or not other.ghost)]
        if len(stack) == 1:
            pieces.append(Piece(token, home, home, radius))
        elif token.ghost:  # each stands at the side that it would face
            at = polar(home, token.heading or 0, view.scale * 0.3)
            pieces.append(Piece(token, at, at, min(radius, view.scale / 5)))
        else:
            place = next(place for place, other in enumerate(stack) if other is token)
            at = polar(home, 270 + 360 * place / len(stack), view.scale / 4)
            pieces.append(Piece(token, home, at, min(radius, view.scale / 3)))
    return pieces


def _hides(piece: Piece, other: Piece) -> bool:
    # Ships are slim, and their places matter most, so they may lie closer to each other.
    share = 0.7 if other.token.kind == "ship" else 0.95
    return math.dist(piece.at, other.at) < (piece.radius + other.radius) * share


def _best_bearing(piece: Piece, host: Piece, pieces: Sequence[Piece]) -> float:
    """The way it really lies from its host; failing that, escorts go on the quarter and enemies towards home."""
    if math.dist(piece.home, host.home) > 1:
        return bearing(host.home, piece.home)
    if piece.token.side == host.token.side:
        return (host.token.heading or 0) + 135
    xs, ys = zip(*(other.home for other in pieces if other.token.side == piece.token.side), strict=True)
    return bearing(host.home, (fmean(xs), fmean(ys)))


def _places(host: Piece, best: float, reach: float, radius: float) -> Iterator[Point]:
    """Places in widening rings round the host, each ring's nearest to the best bearing first."""
    for distance in range(round(reach), 900, round(1.5 * radius)):
        count = round(math.tau * distance / radius)
        bearings = (best + 360 * step / count for step in range(count))
        for degrees in sorted(bearings, key=lambda degrees: angle_between(degrees, best)):
            yield polar(host.at, degrees, distance)
