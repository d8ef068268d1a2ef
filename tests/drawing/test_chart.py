import io

import pytest
from PIL import Image

from bot.core.pictures import Chart
from bot.drawing import draw
from bot.drawing.colours import BLUE


def picture(shares, first=0, title="Odds"):
    chart = Chart(title=title, subtitle="", axis="damage", first=first, shares=shares, alt="")
    return Image.open(io.BytesIO(draw(chart))).convert("RGB")


def bar_height(image, x):
    return sum(all(abs(a - b) < 12 for a, b in zip(image.getpixel((x, y)), BLUE, strict=True)) for y in range(600))


def test_bars_are_as_tall_as_their_shares():
    image = picture([0.75, 0.25])
    assert bar_height(image, 250) == pytest.approx(3 * bar_height(image, 750), abs=6)
    assert bar_height(image, 250) > 200


@pytest.mark.parametrize(("shares", "first"), [([1], 6), ([0.5, 0, 0, 0.5], 0), ([1 / 400] * 400, 1000)])
def test_awkward_charts_are_drawn(shares, first):
    assert picture(shares, first, "long " * 99).size == (1000, 600)
