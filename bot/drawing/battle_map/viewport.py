"""Which part of space the map shows, at what scale, and where the grid falls."""

import math
from dataclasses import dataclass

from bot.core.hexes import PITCH
from bot.core.pictures import BattleMap, Point
from bot.drawing.geometry import WIDTH, Box
from bot.drawing.text import Text

USUAL_HEIGHT, GREATEST_HEIGHT = 700, 1000
FOOTER_HEIGHT = 44  # holds the x coordinates
PADDING = 72  # round the units, for their outermost labels
LEAST_SPAN = 14  # game units
LEAST_HEXES = 8
COORDINATE_SIZE = 26
GRID_SPACING = 84  # the least between labelled lines
HEX_SPACING = 50  # closer, since hexes have no lines to count along


@dataclass(frozen=True)
class Viewport:
    plot: Box  # the part of the picture that shows space
    centre: Point  # in game units
    scale: float  # pixels to a game unit
    hexes: tuple[int, int] | None = None  # the board's columns and rows

    @property
    def picture_height(self) -> int:
        return round(self.plot.bottom + FOOTER_HEIGHT)

    def pixel(self, at: Point) -> Point:
        x, y = self.plot.centre
        return x + (at[0] - self.centre[0]) * self.scale, y - (at[1] - self.centre[1]) * self.scale

    def shows(self, at: Point) -> bool:
        return self.plot.contains(self.pixel(at))

    def grid_step(self) -> int:
        """The smallest round step whose coordinates have room."""
        farthest = abs(self.centre[0]) + self.plot.width / self.scale
        spacing = HEX_SPACING if self.hexes else max(GRID_SPACING, coordinate(-round(farthest)).width + 24)
        least = spacing / self.scale
        power: int = 10 ** max(0, math.floor(math.log10(least)))
        return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least)

    def columns(self, step: int) -> dict[int, float]:
        """Each visible multiple of `step` along x, with its pixel."""
        pitch = PITCH if self.hexes else 1
        visible = _multiples(step, self.centre[0] / pitch, self.plot.width / self.scale / pitch)
        return {x: self.pixel((x * pitch, 0))[0] for x in visible if not self.hexes or 1 <= x <= self.hexes[0]}

    def rows(self, step: int) -> dict[int, float]:
        """Each visible multiple of `step` along y, with its pixel."""
        visible = _multiples(step, self.centre[1], self.plot.height / self.scale)
        return {y: self.pixel((0, y))[1] for y in visible if not self.hexes or 1 <= y <= self.hexes[1]}


def coordinate(value: int) -> Text:
    return Text(str(value), COORDINATE_SIZE)


def fit_viewport(battle_map: BattleMap, top: float) -> Viewport:
    """The view that takes in the tokens and tracks, below a header that ends at `top`."""
    points = [token.at for token in battle_map.tokens] + [
        point for track in battle_map.tracks for point in track.points
    ]
    xs, ys = zip(*(battle_map.close_up or points or [(0, 0), battle_map.table or (0, 0)]), strict=True)
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    across, up = max(max(xs) - min(xs), 1), max(max(ys) - min(ys), 1)
    # A crowd needs room for its labels, whatever its shape.
    least_height = min(max(USUAL_HEIGHT, 500 + 5 * len(battle_map.tokens)), GREATEST_HEIGHT)

    least_span = LEAST_HEXES if battle_map.hexes else LEAST_SPAN

    def with_gutter(gutter: float) -> Viewport:
        right = WIDTH - 12
        scale = min((right - gutter - 2 * PADDING) / across, (least_height - top - FOOTER_HEIGHT) / least_span)
        height = min(max(round(top + up * scale + 2 * PADDING + FOOTER_HEIGHT), least_height), GREATEST_HEIGHT)
        plot = Box(gutter, top, right, height - FOOTER_HEIGHT)
        return Viewport(plot, centre, min(scale, (plot.height - 2 * PADDING) / up), battle_map.hexes)

    # The gutter depends on the coordinates in it, and they on the scale, so try a usual one first.
    trial = with_gutter(48)
    widest = max((coordinate(y).width for y in trial.rows(trial.grid_step())), default=0)
    return with_gutter(min(max(48, round(widest) + 20), WIDTH / 4))


def _multiples(step: int, middle: float, span: float) -> range:
    return range(math.ceil((middle - span / 2) / step) * step, math.floor(middle + span / 2) + 1, step)
