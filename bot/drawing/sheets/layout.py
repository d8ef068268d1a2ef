"""Where everything on a damage sheet goes."""

import math
from dataclasses import dataclass

from bot.core.pictures import BoxRow, Sheet, SystemCard
from bot.drawing.geometry import MARGIN, WIDTH, Box
from bot.drawing.text import Text, fit

ROOM = WIDTH - 2 * MARGIN
HEADER_HEIGHT = 132
GROUP, GROUP_GAP = 5, 10  # boxes come in fives, to be counted at a glance
CARD_GAP = 10
TITLE_LEFT = 124  # past the emblem
KEY_HEIGHT = 44


@dataclass(frozen=True)
class RowLayout:
    row: BoxRow
    label: Text
    note: Text
    note_left: float
    y: float  # the middle of its first line
    boxes: list[Box]


@dataclass(frozen=True)
class Card:
    system: SystemCard
    box: Box


@dataclass(frozen=True)
class SheetLayout:
    title: Text
    subtitle: Text
    figure: tuple[Text, Text]
    key: Text
    rows: list[RowLayout]
    cards: list[Card]
    height: int


def lay_out_sheet(sheet: Sheet) -> SheetLayout:
    rows, bottom = _rows(sheet.rows, HEADER_HEIGHT + MARGIN)
    cards = _cards(sheet.cards, bottom + 12 if rows else bottom)
    height = round((cards[-1].box.bottom if cards else bottom - 12) + MARGIN)
    figure = fit(sheet.figure[0], 220, 56, 36), fit(sheet.figure[1], 220, 28)
    figure_width = max((text.width + 24 for text in figure if text.words), default=0)
    room = WIDTH - MARGIN - TITLE_LEFT - figure_width
    title = fit(sheet.title, room, 52, 28)
    subtitle = fit(sheet.subtitle, room, 32, 24)
    key = fit(sheet.key, ROOM, 26, 22)
    if sheet.key:
        height += KEY_HEIGHT
    return SheetLayout(title, subtitle, figure, key, rows, cards, height)


def _rows(rows: list[BoxRow], top: float) -> tuple[list[RowLayout], float]:
    """Lay out the rows of boxes from `top` down, and say where they end."""
    labels = [fit(row.label, 210, 32, 26) for row in rows]
    notes = [fit(row.note, 210, 28, 24) for row in rows]
    left = MARGIN + max((label.width for label in labels), default=0) + 20
    room = WIDTH - MARGIN - max((note.width + 16 for note in notes if note.words), default=0) - left
    most = max((row.boxes for row in rows), default=0)
    pitch, per_line = _box_pitch(most, room)
    widest = min(most, per_line)
    gap = GROUP_GAP if most > GROUP + 1 else 0  # a sixth box by itself would look like something else
    note_left = left + widest * pitch + (widest - 1) // GROUP * gap + 12

    layouts = []
    for row, label, note in zip(rows, labels, notes, strict=True):
        boxes = []
        for index in range(row.boxes):
            line, column = divmod(index, per_line)
            x, y = left + column * pitch + column // GROUP * gap, top + line * pitch
            boxes.append(Box(x, y, x + pitch - 5, y + pitch - 5))
        layouts.append(RowLayout(row, label, note, note_left, top + (pitch - 5) / 2, boxes))
        top += max(1, math.ceil(row.boxes / per_line)) * pitch + 12
    return layouts, top


def _box_pitch(most: int, room: float) -> tuple[int, int]:
    """The spacing of boxes, and how many go on a line. They are as large as fits one line, or else small and wrap."""
    groups = max(1, math.ceil(most / GROUP))
    while (pitch := int((room - (groups - 1) * GROUP_GAP) / (groups * GROUP))) < 34:
        groups -= 1
    return min(pitch, 64), groups * GROUP


def _cards(systems: list[SystemCard], top: float) -> list[Card]:
    # Discord shrinks a tall picture to fit, so a long list gains more from a fourth column than it loses.
    columns, height = (3, 88) if len(systems) <= 36 else (4, 70)
    width = (ROOM + CARD_GAP) // columns - CARD_GAP
    cards = []
    for index, system in enumerate(systems):
        line, column = divmod(index, columns)
        x, y = MARGIN + column * (width + CARD_GAP), top + line * (height + CARD_GAP)
        cards.append(Card(system, Box(x, y, x + width, y + height)))
    return cards
