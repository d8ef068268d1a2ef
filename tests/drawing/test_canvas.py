import subprocess
import sys

import pytest

from bot.drawing.backdrop import Backdrop
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BLUE, BRIGHT, RED, SPACE
from bot.drawing.geometry import Box
from bot.drawing.text import Text


def blank():
    return Canvas(Backdrop(100, 200))


def finished(canvas):
    return canvas.image([BLUE, RED]).convert("RGB")


def pixels_by_colour(canvas):
    return {colour: number for number, colour in finished(canvas).getcolors()}


def test_a_box_has_sharp_sides_and_its_edge_lies_inside_it():
    canvas = blank()
    canvas.box(Box(10.2, 10.3, 40.4, 29.8), BLUE, RED, 2)
    assert pixels_by_colour(canvas) == {BLUE: 26 * 16, RED: 30 * 20 - 26 * 16, SPACE: 200 * 100 - 30 * 20}


def test_a_slanting_line_has_smooth_edges():
    canvas = blank()
    canvas.line([(0, 10), (200, 37)], BLUE, 3)
    assert len(pixels_by_colour(canvas)) > 10


def test_an_outline_is_closed_and_hollow():
    canvas = blank()
    canvas.outline([(10, 10), (50, 10), (50, 50), (10, 50)], BLUE, 4)
    image = finished(canvas)
    assert [image.getpixel(at) for at in ((30, 10), (50, 30), (30, 50), (10, 30), (30, 30))] == [*[BLUE] * 4, SPACE]


def test_shapes_cover_the_backdrop_and_text_covers_shapes():
    backdrop = Backdrop(100, 200)
    backdrop.box(Box(0, 0, 200, 100), RED)
    canvas = Canvas(backdrop)
    canvas.text((20, 50), Text("H", 60), BRIGHT)
    canvas.box(Box(0, 0, 100, 100), BLUE)
    counts = pixels_by_colour(canvas)
    assert counts[RED] == 100 * 100
    assert counts[BRIGHT] > 300


@pytest.mark.parametrize(("align", "x"), [("l", 50), ("m", 100), ("r", 150)])
def test_text_is_placed_by_its_left_middle_or_right(align, x):
    canvas, text = blank(), Text("HHH", 46)
    canvas.text((x, 50), text, BRIGHT, align)
    left, top, right, bottom = finished(canvas).convert("L").point(lambda level: level > 128).getbbox()
    offset = {"l": text.width / 2, "m": 0, "r": -text.width / 2}[align]
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((x + offset, 50), abs=1.5)


@pytest.mark.parametrize("far", [1e4, 1e7, 1e9])
def test_a_line_far_outside_the_picture_leaves_no_mark(far):
    canvas = blank()
    canvas.line([(far, 50), (far, -far), (-far, -far)], BLUE, 3)
    assert set(pixels_by_colour(canvas)) == {SPACE}


def test_large_libraries_are_not_loaded_until_they_are_used():
    script = "import sys, bot.drawing, bot.games, bot.core.odds; print({'PIL', 'aggdraw', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
