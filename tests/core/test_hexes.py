import math

import pytest

from bot.core.hexes import FACINGS, Hex, turned

STARTS = [Hex(5, 5), Hex(6, 5), Hex(0, 0), Hex(-1, -3)]


def test_even_columns_sit_half_a_hex_higher():
    assert [Hex(5, 5).towards(way) for way in FACINGS] == [(5, 6), (6, 5), (6, 4), (5, 4), (4, 4), (4, 5)]
    assert [Hex(6, 5).towards(way) for way in FACINGS] == [(6, 6), (7, 6), (7, 5), (6, 4), (5, 5), (5, 6)]


@pytest.mark.parametrize("start", STARTS)
def test_range_is_the_fewest_steps(start):
    seen, ring = {start}, {start}
    for steps in range(1, 8):
        ring = {at.towards(way) for at in ring for way in FACINGS} - seen
        seen |= ring
        assert len(ring) == 6 * steps
        assert {start.range_to(at) for at in ring} == {at.range_to(start) for at in ring} == {steps}


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("facing", FACINGS)
def test_a_row_of_hexes_is_straight(start, facing):
    end = start.towards(facing, 3)
    assert end == start.towards(facing).towards(facing).towards(facing)
    assert math.dist(start.point, end.point) == pytest.approx(3)
    assert [start.off_the_nose(turned(facing, sides), end) for sides in range(6)] == [0, 60, 120, 180, 120, 60]


def test_turning_is_clockwise_and_wraps():
    assert [turned("N", 1), turned("N", -2), turned("NW", 2)] == ["NE", "SW", "NE"]
