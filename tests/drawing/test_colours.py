import pytest

from bot.drawing.colours import BLUE, GOLD, GREEN, ORANGE, RED, side_colours


def test_the_first_two_sides_are_blue_and_red():
    assert side_colours(["Alliance", "Predators"]) == [BLUE, RED]


def test_a_side_named_for_a_colour_gets_it():
    assert side_colours(["red", "Gold Squadron", "GREEN", "Blue"]) == [RED, GOLD, GREEN, BLUE]


def test_no_side_is_given_a_colour_close_to_a_named_one():
    assert side_colours(["Orange", "Pirates"]) == [ORANGE, BLUE]


@pytest.mark.parametrize("names", [["Pirates", "Blue"], ["Gold", "Yellow"], ["Red"] * 6, list("abcdef")])
def test_sides_never_share_a_colour(names):
    assert len(set(side_colours(names))) == len(names)
