import math
import random
from itertools import combinations

import pytest

from bot.core.pictures import BattleMap, Ring, Token, Track
from bot.drawing.battle_map.layout import lay_out_map
from bot.drawing.geometry import WIDTH, Box


def ship(label, x, y, side=0, **more):
    return Token(label=label, at=(x, y), side=side, kind="ship", heading=90, **more)


def group(label, x, y, side=0):
    return Token(label=label, at=(x, y), side=side, kind="squadron")


def layout_of(*tokens, title="Turn 1", sides=("Blue", "Red"), **more):
    return lay_out_map(BattleMap(title=title, sides=list(sides), tokens=list(tokens), alt="", **more))


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def inside(inner, outer):
    return outer.nearest(inner[:2]) == inner[:2] and outer.nearest(inner[2:]) == inner[2:]


def assert_readable(layout, tokens):
    assert sorted(label.text.words for label in layout.labels) == sorted(token.label for token in tokens)
    assert not [(a.text, b.text) for a, b in combinations(layout.labels, 2) if overlap(a.box, b.box)]
    for label in layout.labels:
        assert inside(label.box, layout.view.plot)
        assert label.text.width < label.box.width
        assert all(math.dist(label.box.nearest(piece.at), piece.at) > 0.8 * piece.radius for piece in layout.pieces)
        gap = math.dist(label.box.nearest(label.piece.at), label.piece.at) - label.piece.radius
        assert label.leader or gap < 15


def test_twenty_units_with_five_within_one_mu_have_full_size_labels_that_never_overlap():
    cluster = [ship("B1", 30, 20), ship("R1", 30.4, 20.3, 1)]
    cluster += [group("BF1×6", 30, 20), group("RF1×6", 30.2, 19.8, 1), group("RF2×4", 29.8, 20.1, 1)]
    others = [ship(f"{'BR'[n % 2]}{n + 2}", 10 + n % 5 * 11, 8 + n // 5 * 14, n % 2) for n in range(15)]
    layout = layout_of(*cluster, *others)
    assert_readable(layout, cluster + others)
    assert min(label.text.size for label in layout.labels) >= 28


@pytest.mark.parametrize(("count", "seed"), [*((80, seed) for seed in range(12)), (160, 0)])
def test_a_random_crowd_is_readable(count, seed):
    dice = random.Random(seed)
    across, up = dice.choice((2, 30, 120)), dice.choice((2, 30, 120))
    tokens = [ship(f"B{n}", dice.uniform(0, across), dice.uniform(0, up), n % 2) for n in range(count // 2)]
    tokens += [group(f"RF{n}×6", *dice.choice(tokens).at, n % 2) for n in range(count // 2)]
    assert_readable(layout_of(*tokens), tokens)


def test_eighty_units_at_one_point_are_readable():
    tokens = [group(f"RF{n}×6", 5, 5, n % 2) for n in range(80)]
    assert_readable(layout_of(*tokens), tokens)


def test_a_stack_fans_out_round_its_ship():
    layout = layout_of(group("BF1", 9, 9), group("RF1", 9, 9, 1), ship("B1", 9, 9), group("RF2", 9, 9, 1))
    assert {piece.true_at for piece in layout.pieces} == {layout.view.pixel((9, 9))}
    assert [piece.token.label for piece in layout.pieces if not piece.fanned] == ["B1"]
    assert all(math.dist(a.at, b.at) > a.radius + b.radius for a, b in combinations(layout.pieces, 2))


def test_a_ghost_needs_no_label_and_moves_nothing():
    layout = layout_of(ship("", 9, 9, ghost=True), ship("B1", 9, 9))
    assert [label.text.words for label in layout.labels] == ["B1"]
    assert not any(piece.fanned for piece in layout.pieces)


def test_both_axes_have_one_scale_and_y_is_up():
    view = layout_of(ship("B1", 0, 0), ship("B2", 90, 10)).view
    (x, y), (east, north) = view.pixel((0, 0)), view.pixel((10, 10))
    assert east - x == pytest.approx(y - north)
    assert east > x


def test_the_crop_takes_in_tracks_and_ignores_rings_and_the_table():
    wake = Track(points=[(-60, 0), (0, 0)], side=0, style="wake")
    view = layout_of(ship("B1", 0, 0), tracks=[wake]).view
    assert view.plot.left < view.pixel((-60, 0))[0] < view.pixel((0, 0))[0] < view.plot.right
    ring = Ring(at=(0, 0), radius=500, side=0)
    assert layout_of(ship("B1", 0, 0), tracks=[wake], rings=[ring], table=(900, 900)).view == view


def test_one_unit_is_shown_with_14_units_of_space():
    view = layout_of(ship("B1", 3, 4)).view
    assert view.plot.height / view.scale == pytest.approx(14)


def test_only_a_tall_fight_makes_a_tall_picture():
    assert layout_of(ship("B1", 0, 0), ship("B2", 100, 10)).view.picture_height == 700
    assert layout_of(ship("B1", 0, 0), ship("B2", 10, 100)).view.picture_height == 1000


@pytest.mark.parametrize("distance", [0, 35, 70, 400, 10_000])
def test_the_grid_falls_on_a_few_round_numbers(distance):
    view = layout_of(ship("B1", -distance, 0), ship("B2", 0, 0)).view
    step = view.grid_step()
    assert str(step).rstrip("0") in ("1", "2", "5")
    assert 4 <= len(view.columns(step)) <= 12
    assert view.columns(step)[0] == view.pixel((0, 0))[0]


def test_attacks_within_a_stack_run_from_each_attacker_to_the_ship():
    attack = Track(points=[(9, 9), (9, 9)], side=1, style="attack")
    layout = layout_of(ship("B1", 9, 9), group("RF1", 9, 9, 1), group("RF2", 9, 9, 1), tracks=[attack, attack])
    target, *attackers = layout.pieces
    for arrow, attacker in zip(layout.arrows, attackers, strict=True):
        assert math.dist(arrow.points[0], attacker.at) == pytest.approx(attacker.radius)
        assert math.dist(arrow.points[-1], target.at) == pytest.approx(target.radius)


def test_an_attack_of_no_length_in_empty_space_still_shows():
    layout = layout_of(tracks=[Track(points=[(9, 9), (9, 9)], side=1, style="attack")])
    tail, tip = layout.arrows[0].points
    assert tip == layout.view.pixel((9, 9))
    assert math.dist(tail, tip) >= 20


@pytest.mark.parametrize("count", range(1, 7))
@pytest.mark.parametrize("name", ["Red", "Free Traders", "Eurasian Solar Union"])
def test_the_key_names_every_side_in_full_clear_of_the_title(count, name):
    header = layout_of(title="Carrier Strike, turn 3", sides=[name] * count).header
    assert [entry.name.words for entry in header.key] == [name] * count
    boxes = [Box(24, 15, 24 + header.title.width, 49), *(entry.box for entry in header.key)]
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
    assert all(inside(box, Box(0, 0, WIDTH + 1e-6, header.height)) for box in boxes)
