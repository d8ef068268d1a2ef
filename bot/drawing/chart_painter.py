"""Paints a bar chart. No text is under 28 pixels, which is 10 on a phone."""

from itertools import count

from PIL import Image

from bot.core.pictures import Chart
from bot.core.text import percent
from bot.drawing.backdrop import Backdrop
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BLUE, BRIGHT, FRAME, MUTED, mix
from bot.drawing.geometry import MARGIN, WIDTH, Box
from bot.drawing.text import Text, fit

HEIGHT, HEADER_HEIGHT = 600, 132
TOP, BOTTOM = 196, 490  # of the tallest bar
SIZE = 30
MOST_LABELLED = 11  # bars that have room for their own percentage; more share a scale
SCALE_WIDTH = 90


def paint_chart(chart: Chart) -> Image.Image:
    canvas = Canvas(Backdrop(HEIGHT))
    canvas.box(Box(0, 0, WIDTH, HEADER_HEIGHT), FRAME)
    canvas.text((MARGIN, 42), fit(chart.title, WIDTH - 2 * MARGIN, 42, 28), BRIGHT)
    canvas.text((MARGIN, 96), fit(chart.subtitle, WIDTH - 2 * MARGIN, 32, 28), MUTED)
    canvas.text((WIDTH / 2, HEIGHT - 32), fit(chart.axis, WIDTH - 2 * MARGIN, SIZE), MUTED, "m")

    labelled = len(chart.shares) <= MOST_LABELLED
    tallest = max(chart.shares)
    if labelled:
        plot = Box(MARGIN, TOP, WIDTH - MARGIN, BOTTOM)
    else:
        plot = Box(MARGIN + SCALE_WIDTH, TOP, WIDTH - MARGIN - 16, BOTTOM)
        _paint_scale(canvas, plot, tallest)
    pitch = plot.width / len(chart.shares)
    tick_step = _round_step((Text(str(chart.first + len(chart.shares)), SIZE).width + 20) / pitch)
    for index, share in enumerate(chart.shares):
        x, top = plot.left + (index + 0.5) * pitch, BOTTOM - plot.height * share / tallest
        half = min(pitch * 0.42, 70)
        if share:
            canvas.box(Box(x - half, min(top, BOTTOM - 2), x + half, BOTTOM), BLUE)
        if share and labelled:
            canvas.text((x, top - 22), Text(percent(share, certain=share == 1), 28), BRIGHT, "m")
        if (chart.first + index) % tick_step == 0:
            canvas.line([(x, BOTTOM), (x, BOTTOM + 8)], MUTED, 2)
            canvas.text((x, BOTTOM + 30), Text(str(chart.first + index), SIZE), BRIGHT, "m")
    canvas.line([(plot.left, BOTTOM), (plot.right, BOTTOM)], MUTED, 2)
    return canvas.image([BLUE])


def _paint_scale(canvas: Canvas, plot: Box, tallest: float) -> None:
    step = _round_step(tallest * 100 / 4)
    for level in range(0, int(tallest * 100) + 1, step):
        y = plot.bottom - plot.height * level / 100 / tallest
        canvas.line([(plot.left, y), (plot.right, y)], mix(MUTED, 0.35), 2)
        canvas.text((plot.left - 12, y), Text(f"{level}%", SIZE), MUTED, "r")


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is big enough."""
    steps = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
