"""What a replay shows between two maps."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.core.pictures import BattleMap, Point, Token
from bot.drawing.battle_map.background import paint_frame, paint_ground, paint_header
from bot.drawing.battle_map.layout import lay_out_map
from bot.drawing.battle_map.pieces import Piece
from bot.drawing.battle_map.symbols import FLAMES, paint_token
from bot.drawing.canvas import Canvas
from bot.drawing.colours import GREY, mix, side_colours
from bot.drawing.geometry import towards


@dataclass(frozen=True)
class Glide:
    """From where a token was drawn to where it will be. A stack laid out afresh for each picture would jitter."""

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
        x, y = self.wake(share)[-1]
        for piece, weight in ((self.start, 1 - share), (self.end, share)):
            x, y = x + (piece.at[0] - piece.home[0]) * weight, y + (piece.at[1] - piece.home[1]) * weight
        return x, y

    def wake(self, share: float) -> list[Point]:
        legs = [(start, end) for start, end in pairwise(self.path) if start != end]
        flown, to_go = [self.path[0]], share * sum(math.dist(*leg) for leg in legs)
        for start, end in legs:
            if to_go < math.dist(start, end):
                return [*flown, towards(start, end, to_go)]
            flown.append(end)
            to_go -= math.dist(start, end)
        return flown


def under_way(before: BattleMap, after: BattleMap, steps: int) -> list[bytes]:
    """PNGs of the units that are on both maps, part of the way along their wakes. None, if nothing has moved."""
    layout = lay_out_map(after)
    view, colours = layout.view, side_colours(after.sides)
    starts = {
        _tag(piece): piece for piece in lay_out_map(before.model_copy(update={"close_up": after.close_up})).pieces
    }
    wakes = {
        (each.points[0], each.points[-1]): each.points for each in after.tracks if each.style == "wake" and each.points
    }
    glides = []
    for end in layout.pieces:
        if start := starts.get(_tag(end)):
            ends = start.token.at, end.token.at
            glides.append(Glide(start, end, [view.pixel(point) for point in wakes.get(ends, ends)]))
    ink = defaultdict(lambda: GREY, enumerate(colours))

    def part_way(share: float) -> bytes:
        canvas = Canvas(view.picture_height)
        paint_ground(canvas, view, after)
        for glide in glides:
            if glide.start.token.kind == "ship":
                canvas.glow(glide.at(share), 2 * glide.start.radius, ink[glide.end.token.side])
            canvas.line(glide.wake(share), mix(ink[glide.end.token.side], 0.3), 4)
        paint_frame(canvas, view)
        paint_header(canvas, layout.header, colours)
        for glide in glides:
            paint_token(canvas, glide.token(share), glide.at(share), glide.start.radius, ink[glide.end.token.side])
        return canvas.png([*ink.values(), *(FLAMES.values() if any(each.exhaust for each in after.tokens) else ())])

    moved = any(len(set(glide.path)) > 1 for glide in glides)
    return [part_way(step / (steps + 1)) for step in range(1, steps + 1)] if moved else []


def _tag(piece: Piece) -> tuple[str, ...]:
    """A label's first word, since the rest changes with the unit's strength or initiative."""
    return tuple(re.findall(r"\w+", piece.token.label)[:1])


def with_wrecks(before: BattleMap, after: BattleMap) -> BattleMap:
    """For two maps of one turn, with no move between them: a burst wherever a ship has gone."""
    left = {token.label for token in after.tokens}
    gone = [token for token in before.tokens if token.kind == "ship" and token.label not in left]
    wrecks = [Token(label=f"{ship.label} lost", at=ship.at, side=ship.side, kind="marker", hit=True) for ship in gone]
    return after.model_copy(update={"tokens": after.tokens + wrecks})
