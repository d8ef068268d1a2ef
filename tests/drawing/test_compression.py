from io import BytesIO

import pytest
from PIL import Image

from bot.drawing import draw
from bot.drawing.compression import compress
from tests.drawing.pictures import battle_map, token


@pytest.fixture(scope="module")
def png():
    return draw(battle_map(*(token(n * 7 % 31, n * 5 % 17, f"B{n}", n % 2, heading=30 * n) for n in range(12))))


def width(data):
    return Image.open(BytesIO(data)).width


def test_a_picture_that_fits_is_left_alone(png):
    assert compress(png, len(png)) == ("image/png", png)


def test_a_picture_shrinks_only_as_far_as_it_must(png):
    limits = [len(png) - 1, len(png) // 3, len(png) // 6]
    versions = [compress(png, limit)[1] for limit in limits]
    assert all(len(data) <= limit for data, limit in zip(versions, limits, strict=True))
    assert 1000 == width(versions[0]) > width(versions[1]) > width(versions[2]) > 360


def test_the_smallest_version_is_given_when_none_fits(png):
    media_type, data = compress(png, 1)
    assert (media_type, width(data)) == ("image/webp", 360)
