"""Paints a damage sheet, in its side's colour."""

from PIL import Image

from bot.core.pictures import Point, Sheet, Token
from bot.drawing.backdrop import Backdrop
from bot.drawing.battle_map.symbols import paint_token
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BRIGHT, FRAME, GREEN, MUTED, ORANGE, RED, SPACE, Colour, colours_by_side, mix
from bot.drawing.geometry import MARGIN, WIDTH, Box, arc, placed, polar, sweep
from bot.drawing.shapes import FIGHTER, star
from bot.drawing.sheets.glyphs import paint_glyph
from bot.drawing.sheets.layout import HEADER_HEIGHT, TITLE_LEFT, Card, RowLayout, SheetLayout, lay_out_sheet
from bot.drawing.text import fit

STAR = star(5, 0.45)
EMBLEM = TITLE_LEFT / 2, HEADER_HEIGHT / 2


def paint_sheet(sheet: Sheet) -> Image.Image:
    layout = lay_out_sheet(sheet)
    colour = colours_by_side(sheet.sides).get(sheet.side, MUTED)
    backdrop = Backdrop(layout.height)
    backdrop.box(Box(0, 0, WIDTH, HEADER_HEIGHT), FRAME)
    backdrop.glow(EMBLEM, TITLE_LEFT / 2, colour)
    canvas = Canvas(backdrop)
    _paint_header(canvas, layout, sheet.side, colour)
    for row in layout.rows:
        _paint_row(canvas, row, colour)
    for card in layout.cards:
        _paint_card(canvas, card)
    canvas.text((MARGIN, layout.height - MARGIN - 10), layout.key, MUTED)
    return canvas.image([GREEN, ORANGE, RED, colour])


def _paint_header(canvas: Canvas, layout: SheetLayout, side: int, colour: Colour) -> None:
    paint_token(canvas, Token(label="", at=(0, 0), side=side, kind="ship", heading=0), EMBLEM, 42, colour)
    canvas.box(Box(0, HEADER_HEIGHT - 4, WIDTH, HEADER_HEIGHT), colour)
    canvas.text((TITLE_LEFT, 44), layout.title, BRIGHT)
    canvas.text((TITLE_LEFT, 98), layout.subtitle, MUTED)
    canvas.text((WIDTH - MARGIN, 44), layout.figure[0], colour, "r")
    canvas.text((WIDTH - MARGIN, 98), layout.figure[1], MUTED, "r")


def _paint_row(canvas: Canvas, layout: RowLayout, colour: Colour) -> None:
    """Paint a row of boxes. Only those that are left are lit, so that it reads as a gauge."""
    canvas.text((MARGIN, layout.y), layout.label, BRIGHT)
    canvas.text((layout.note_left, layout.y), layout.note, MUTED)
    for index, box in enumerate(layout.boxes):
        lost = index < layout.row.lost
        if lost or index >= layout.row.boxes - layout.row.vacant:
            canvas.box(box, FRAME, mix(MUTED, 0.3), corner=5)
        else:
            canvas.box(box, mix(colour, 0.55), colour, corner=5)
        if index in layout.row.stars:
            centre = box.centre[0], box.centre[1] + 1
            canvas.polygon(placed(STAR, centre, box.width * 0.42), mix(MUTED, 0.4) if lost else BRIGHT)
        if lost:
            _paint_cross(canvas, box.grown(-box.width * 0.2))


def _paint_card(canvas: Canvas, card: Card) -> None:
    system, box = card.system, card.box
    unit = box.height / 88
    left, right = box.left + 14 * unit, box.right - 10 * unit
    note = system.note
    match system.condition:
        case "working":
            text_colour, accent = BRIGHT, GREEN
            canvas.box(box, mix(MUTED, 0.16), mix(MUTED, 0.4), 1.5, corner=10)
        case "impaired":
            text_colour, accent, note = ORANGE, ORANGE, note or "impaired"
            canvas.box(box, mix(ORANGE, 0.12), corner=10)
            corners = [(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)]
            canvas.dashes([*corners, corners[0]], ORANGE, 3)
        case "lost":
            text_colour, accent, note = MUTED, mix(MUTED, 0.45), note or "lost"
            canvas.box(box, FRAME, mix(RED, 0.4), 1.5, corner=10)

    if system.arcs:
        radius = 31 * unit
        _paint_arcs(canvas, (right - radius, box.centre[1]), radius, system.arcs, accent)
        right -= 2 * radius + 6
    elif system.glyph:
        radius = 25 * unit
        paint_glyph(canvas, system.glyph, (right - 31 * unit, box.centre[1]), radius, accent)
        right -= 62 * unit

    label = fit(system.label, right - left, round(33 * unit**0.6), 21)
    y = box.centre[1] - (17 * unit if note else 0)
    if system.condition == "lost":  # struck beneath the name, which a repair order still needs
        canvas.line([(left - 6, y + 3), (left + label.width + 6, y + 3)], mix(RED, 0.7), 3)
    canvas.text((left, y), label, text_colour)

    y = box.centre[1] + 21 * unit
    if system.condition != "working":
        icon = Box.around((left + 11 * unit, y), 22 * unit, 22 * unit)
        if system.condition == "impaired":
            _paint_warning(canvas, icon)
        else:
            _paint_cross(canvas, icon)
        left += 32 * unit
    colour = {"working": MUTED, "impaired": ORANGE, "lost": RED}[system.condition]
    canvas.text((left, y), fit(note, right - left, round(28 * unit**0.6), 20), colour)


def _paint_arcs(canvas: Canvas, centre: Point, radius: float, spans: list[tuple[float, float]], colour: Colour) -> None:
    """Paint a weapon's fire arcs, as sectors of a disc round a small ship."""
    canvas.disc(centre, radius, mix(MUTED, 0.5))
    canvas.disc(centre, radius - 1.5, SPACE)
    for span in spans:
        canvas.polygon([centre, *arc(centre, radius, span)], colour)
    for span in spans:
        if sweep(span) < 360:
            canvas.line([polar(centre, span[0], radius), centre, polar(centre, span[1], radius)], SPACE, 2)
    canvas.disc(centre, radius * 0.46, SPACE)
    canvas.polygon(placed(FIGHTER, (centre[0], centre[1] - 1), radius * 0.27), BRIGHT)


def _paint_cross(canvas: Canvas, box: Box) -> None:
    canvas.line([(box.left, box.top), (box.right, box.bottom)], RED, 4)
    canvas.line([(box.left, box.bottom), (box.right, box.top)], RED, 4)


def _paint_warning(canvas: Canvas, box: Box) -> None:
    x, y = box.centre
    canvas.polygon([(x, box.top - 2), (box.right + 2, box.bottom), (box.left - 2, box.bottom)], ORANGE)
    canvas.line([(x, y - box.height * 0.22), (x, y + box.height * 0.16)], SPACE, 3)
    canvas.disc((x, y + box.height * 0.33), 1.7, SPACE)
