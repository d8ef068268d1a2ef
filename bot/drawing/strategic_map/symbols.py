"""Paints a strategic map's counters, worlds and battles."""

from bot.core.pictures import Point
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BRIGHT, ORANGE, SPACE, Colour, mix
from bot.drawing.geometry import Box, placed, polar
from bot.drawing.shapes import FIGHTER, star
from bot.drawing.strategic_map.counters import SYMBOL_WIDTHS, Counter, Field
from bot.drawing.text import Text

NO_SUPPLY_COLOUR = (255, 40, 136)  # for want of supply, and nothing else
BATTLE_COLOUR = mix(ORANGE, 0.36)

# A counter's right end from top to bottom, for each side: how far it is cut back, and how far down.
ENDS = (
    ((1, 0), (0.5, 0.07), (0.15, 0.24), (0, 0.5), (0.15, 0.76), (0.5, 0.93), (1, 1)),  # round
    ((0, 0), (0, 1)),  # square
    ((1, 0), (0, 0.5), (1, 1)),  # pointed
    ((1, 0), (0, 1)),  # wider at the foot
    ((0, 0), (1, 1)),  # wider at the head
    ((0, 0), (0.7, 0.5), (0, 1)),  # notched
)
CAPITAL_OUTLINE = star(8, 0.76)
BATTLE_OUTLINE = star(12, 0.76)
BASE_OUTLINE = star(4, 0.42)


def counter_outline(side: int, box: Box) -> list[Point]:
    depth = min(box.height * 0.3, box.width * 0.11)
    end = [(back * depth, box.top + down * box.height) for back, down in ENDS[side % len(ENDS)]]
    return [(box.right - back, y) for back, y in end] + [(box.left + back, y) for back, y in reversed(end)]


def paint_counter(canvas: Canvas, counter: Counter, colour: Colour) -> None:
    """Paint a counter: solid for a fleet, dim with a bright rim for a base, and hollow for a ghost."""
    unit = counter.unit
    outline = counter_outline(unit.side, counter.box)
    if unit.ghost:
        fill, text_colour = SPACE, colour
    elif unit.kind == "fleet":
        fill, text_colour = colour, SPACE
    else:
        fill, text_colour = mix(colour, 0.3), BRIGHT
    canvas.line([*outline, outline[0]], SPACE, 3)  # sets it off from the lines beneath
    canvas.polygon(outline, fill)
    for field in counter.fields:
        _paint_field(canvas, field, text_colour)
    if unit.ghost:
        canvas.dashes([*outline, outline[0]], colour, 2, dash=6, gap=4)
    elif unit.supplied:
        canvas.line([*outline, outline[0]], colour, 1.5)
    else:
        canvas.outline(outline, NO_SUPPLY_COLOUR, min(3, counter.box.height / 8))


def _paint_field(canvas: Canvas, field: Field, colour: Colour) -> None:
    box, size = field.box, field.text.size
    panel = box._replace(top=box.top + size / 10, bottom=box.bottom - size / 10)
    if field.role == "base":
        paint_base(canvas, (box.centre[0] + size / 20, box.centre[1]), size * 0.46, colour)
    elif field.role == "unsupplied":
        paint_unsupplied(canvas, panel, size)
    elif field.role == "fighters":
        paint_fighters(canvas, panel, field.text)
    else:
        if field.role == "strength":
            canvas.box(panel, SPACE)
        canvas.text(box.centre, field.text, BRIGHT if field.role == "strength" else colour, "m")


def paint_base(canvas: Canvas, at: Point, radius: float, colour: Colour) -> None:
    canvas.polygon(placed(BASE_OUTLINE, at, radius), colour)
    canvas.disc(at, radius * 0.56, colour)
    canvas.disc(at, radius * 0.28, SPACE)


def paint_unsupplied(canvas: Canvas, box: Box, size: int) -> None:
    canvas.box(box, NO_SUPPLY_COLOUR)
    canvas.text(box.centre, Text("!", size), BRIGHT, "m")


def paint_fighters(canvas: Canvas, box: Box, count: Text) -> None:
    symbol, (x, y) = SYMBOL_WIDTHS["fighters"] * count.size, box.centre
    canvas.box(box, BRIGHT)
    canvas.polygon(placed(FIGHTER, (x - count.width / 2, y), symbol * 0.58), SPACE)
    canvas.text((x + symbol / 2, y), count, SPACE, "m")


def paint_world(canvas: Canvas, world: str | None, box: Box, points: Text, colour: Colour) -> None:
    """Paint a world with its victory points: a sunburst for a capital, a ringed disc if major, a dim disc if minor."""
    at, radius = box.centre, box.width / 2
    if world == "capital":
        canvas.polygon(placed(CAPITAL_OUTLINE, at, radius * 1.2), colour)
    elif world == "major":
        canvas.line([polar(at, 56, radius * 1.34), polar(at, 236, radius * 1.34)], colour, radius / 4)
        canvas.disc(at, radius * 0.88, colour)
    elif world == "minor":
        radius = max(radius * 0.7, points.size * 0.62)
        canvas.disc(at, radius, colour)
        canvas.disc(at, radius * 0.84, mix(colour, 0.3))
    canvas.text(at, points, SPACE if world in ("capital", "major") else BRIGHT, "m")


def paint_battle(canvas: Canvas, at: Point, radius: float) -> None:
    canvas.polygon(placed(BATTLE_OUTLINE, at, radius), ORANGE)
    canvas.polygon(placed(BATTLE_OUTLINE, at, radius * 0.88), BATTLE_COLOUR)
