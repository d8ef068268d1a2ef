from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import ImageChops

from bot.core.pictures import BoxRow, Ring, SystemCard, Track
from bot.drawing import draw
from bot.drawing.battle_map.layout import lay_out_map
from tests.drawing.pictures import battle_map, image_of, sheet, token


def silhouette(**token_fields):
    """The lit pixels of a lone token, with colour thrown away."""
    picture = battle_map(token(label="", **token_fields), sides="abcdef")
    x, y = lay_out_map(picture).pieces[0].at
    patch = image_of(picture).convert("RGB").crop((x - 30, y - 30, x + 30, y + 30))
    return patch.convert("HSV").getchannel("V").point(lambda level: 255 * (level > 130))


def differing_pixels(a, b):
    return ImageChops.difference(a, b).histogram()[255]


AWKWARD = {
    "no tokens": battle_map(),
    "no tokens on a table": battle_map(table=(72, 48)),
    "no sides": battle_map(token(), sides=()),
    "far apart": battle_map(token(), token(10_000, -10_000), table=(72, 48)),
    "far off the table": battle_map(token(-5000, 9000), table=(72, 48)),
    "more than fit": battle_map(*(token(label=f"RF{n}×6", kind="squadron") for n in range(600))),
    "short tracks": battle_map(
        tracks=[
            Track(points=[(1, 1)] * count, side=0, style=style)
            for count in range(4)
            for style in ("wake", "ghost", "attack")
        ]
    ),
    "odd rings": battle_map(token(), rings=[Ring(at=(0, 0), radius=r, side=1, span=(330, 30)) for r in (0, 12, 1e9)]),
    "blank sheet": sheet(title=""),
    "other scripts": sheet(title="Непотопляемый سفينة 大和 🚀 e\u0301\u202e"),
    "odd rows": sheet(rows=[BoxRow(label="", boxes=0, lost=0), BoxRow(label="H" * 60, boxes=3, lost=9, stars=[7])]),
    "long cards": sheet(cards=[SystemCard(label="x" * 60, condition="lost", note="y" * 60, arcs=[(0, 360)])] * 100),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_picture_is_still_a_palette_png(name):
    image = image_of(AWKWARD[name])
    assert (image.format, image.mode, image.width) == ("PNG", "P", 1000)
    assert len(image.getcolors()) > 8


@pytest.mark.parametrize(("kind", "heading"), [("ship", 0), ("ship", None), ("squadron", None)])
def test_six_sides_differ_in_shape(kind, heading):
    shapes = [silhouette(side=side, kind=kind, heading=heading) for side in range(6)]
    assert min(differing_pixels(a, b) for index, a in enumerate(shapes) for b in shapes[:index]) > 60


def test_a_ship_points_clockwise_from_up():
    east = silhouette(heading=90)
    assert differing_pixels(east, silhouette(heading=0).rotate(-90)) < 80
    assert east.crop((0, 0, 30, 60)).histogram()[255] > east.crop((30, 0, 60, 60)).histogram()[255]


def test_a_ghost_is_hollow():
    assert silhouette(heading=0).getpixel((30, 28)) == 255
    assert silhouette(heading=0, ghost=True).getpixel((30, 28)) == 0


def test_a_ring_is_clipped_to_the_plot():
    plain, ringed = battle_map(token()), battle_map(token(), rings=[Ring(at=(0, 0), radius=13, side=0)])
    plot = lay_out_map(plain).view.plot
    _, top, _, bottom = ImageChops.difference(image_of(plain).convert("RGB"), image_of(ringed).convert("RGB")).getbbox()
    assert plot.top <= top < bottom <= plot.bottom


def test_damage_shows_without_colour():
    def lit(**parts):
        return image_of(sheet(**parts)).convert("L").point(lambda level: 255 * (level > 110))

    working, impaired, lost = (
        lit(cards=[SystemCard(label="drive", condition=condition, note="thrust 2")])
        for condition in ("working", "impaired", "lost")
    )
    assert min(differing_pixels(*pair) for pair in ((working, impaired), (working, lost), (impaired, lost))) > 200
    assert differing_pixels(*(lit(rows=[BoxRow(label="Hull", boxes=4, lost=n)]) for n in (1, 2))) > 200


def test_a_crowded_map_is_small_and_the_same_from_any_thread():
    crowd = battle_map(*(token(n * 7 % 71, n * 5 % 47, f"RF{n}×6", n % 2, heading=30 * n) for n in range(80)))
    with ThreadPoolExecutor(4) as pool:
        (png,) = set(pool.map(draw, [crowd] * 4))
    assert len(png) < 200_000
