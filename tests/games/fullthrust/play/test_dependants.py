"""Which suggestions are made again when a player changes one ship's lines."""

import pytest

from tests.games.fullthrust.play.driver import GAME
from tests.games.fullthrust.play.positions import position, ship

FLEET = (
    ship("B1", (0, 0), "fcs", "4 beam2 all"),  # its guns make it the leader
    ship("B2", (0, 4), "fcs", "beam1"),
    ship("B3", (0, 8), "fcs", "beam1", "pds", "adfc"),
    ship("B4", (0, 80), "fcs", "beam1"),  # too far off to follow B1
    ship("R1", (20, 0)),
)


def dependants(unit, *lines, stage="orders"):
    view = GAME.view(position(stage, *FLEET), frozenset({"Blue"}))
    orders = [GAME.orders.read(view, line) for line in lines]
    return set(GAME.orders.dependants(view, stage, unit, orders)) - {unit}


@pytest.mark.parametrize(("unit", "expected"), [("B1", {"B2", "B3"}), ("B2", {"B3"}), ("B4", set())])
def test_a_squadron_depends_on_its_leader_and_an_escort_on_its_squadron(unit, expected):
    assert dependants(unit) == expected


def test_a_bolt_depends_on_every_move_since_it_must_keep_clear():
    assert dependants("B4", "B1 bolt 20,0", "B2 salvo 20,0") == {"B1"}


def test_salvoes_depend_on_each_other_since_they_share_the_targets():
    assert dependants("B4", "B4 salvo 20,0", "B2 salvo 20,0") == {"B2"}


def test_no_ship_follows_another_at_a_later_step():
    assert dependants("B1", stage="defence") == set()
