"""What a replay shows between two maps: units moving, and ships destroyed."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image

from bot.core.pictures import BattleMap, Point, Token
from bot.drawing.battle_map.background import canvas_with_background, paint_border, paint_header
from bot.drawing.battle_map.layout import MapLayout, lay_out_map
from bot.drawing.battle_map.pieces import Piece
from bot.drawing.battle_map.symbols import EXHAUST_COLOURS, paint_token
from bot.drawing.colours import colours_by_side, mix
from bot.drawing.geometry import towards


@dataclass(frozen=True)
class Move:
    """A token's movement between two maps. A `share` says how far through it is, from 0 to 1.

    It runs between the places where the token was drawn, since a stack laid out afresh in each frame would jitter.
    """

    start: Piece
    end: Piece
    path: Sequence[Point]  # of the unit itself, in pixels

    def token(self, share: float) -> Token:
        first, last = self.start.token, self.end.token
        heading = first.heading
        if heading is not None and last.heading is not None:
            heading += ((last.heading - heading + 180) % 360 - 180) * share
        return first.model_copy(update={"heading": heading, "hit": False, "exhaust": last.exhaust})

    def at(self, share: float) -> Point:
        """Where to draw the token: on its path, plus any distance by which it is fanned out at either end."""
        x, y = self.wake(share)[-1]
        for piece, weight in ((self.start, 1 - share), (self.end, share)):
            x += (piece.at[0] - piece.true_at[0]) * weight
            y += (piece.at[1] - piece.true_at[1]) * weight
        return x, y

    def wake(self, share: float) -> list[Point]:
        """The part of the path that has been flown."""
        legs = [(start, end) for start, end in pairwise(self.path) if start != end]
        flown, to_go = [self.path[0]], share * sum(math.dist(*leg) for leg in legs)
        for start, end in legs:
            if to_go < math.dist(start, end):
                return [*flown, towards(start, end, to_go)]
            flown.append(end)
            to_go -= math.dist(start, end)
        return flown


def frames_between(before: BattleMap, after: BattleMap, count: int) -> list[Image.Image]:
    """`count` pictures of the units that are on both maps, part of the way along their wakes. None if none moved."""
    layout = lay_out_map(after)
    moves = _moves(before, after, layout)
    if not any(len(set(move.path)) > 1 for move in moves):
        return []
    return [_paint_frame(after, layout, moves, step / (count + 1)) for step in range(1, count + 1)]


def _moves(before: BattleMap, after: BattleMap, layout: MapLayout) -> list[Move]:
    """A move for each unit that is on both maps: along its wake if it has one, or else straight."""
    earlier = lay_out_map(before.model_copy(update={"close_up": after.close_up}))
    starts = {_tag(piece): piece for piece in earlier.pieces}
    wakes = [track.points for track in after.tracks if track.style == "wake" and track.points]
    wakes_by_ends = {(wake[0], wake[-1]): wake for wake in wakes}
    moves = []
    for end in layout.pieces:
        if start := starts.get(_tag(end)):
            ends = start.token.at, end.token.at
            path = [layout.view.pixel(point) for point in wakes_by_ends.get(ends, ends)]
            moves.append(Move(start, end, path))
    return moves


def _paint_frame(battle_map: BattleMap, layout: MapLayout, moves: list[Move], share: float) -> Image.Image:
    colours = colours_by_side(battle_map.sides)
    ships = [move for move in moves if move.start.token.kind == "ship"]
    glows = [(ship.at(share), ship.start.radius, colours[ship.end.token.side]) for ship in ships]
    canvas = canvas_with_background(layout.view, battle_map, glows)
    for move in moves:
        canvas.line(move.wake(share), mix(colours[move.end.token.side], 0.3), 4)
    paint_border(canvas, layout.view)
    paint_header(canvas, layout.header, colours)
    for move in moves:
        paint_token(canvas, move.token(share), move.at(share), move.start.radius, colours[move.end.token.side])
    used = list(colours.values())
    if any(token.exhaust for token in battle_map.tokens):
        used += EXHAUST_COLOURS.values()
    return canvas.image(used)


def _tag(piece: Piece) -> tuple[str, ...]:
    """A label's first word, since the rest changes with the unit's strength or initiative."""
    return tuple(re.findall(r"\w+", piece.token.label)[:1])


def with_wrecks(before: BattleMap, after: BattleMap) -> BattleMap:
    """The later of two maps of one turn, with a burst wherever a ship has gone. No move may come between them."""
    remaining = {token.label for token in after.tokens}
    gone = [token for token in before.tokens if token.kind == "ship" and token.label not in remaining]
    wrecks = [Token(label=f"{ship.label} lost", at=ship.at, side=ship.side, kind="marker", hit=True) for ship in gone]
    return after.model_copy(update={"tokens": after.tokens + wrecks})
