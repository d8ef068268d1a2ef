"""The pilot does what a competent player would."""

import math

import pytest

from bot.games.fullthrust.geometry import arcs_to
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.orders.ordnance import FireOrdnance
from bot.games.fullthrust.rules.flight import fly
from bot.games.fullthrust.rules.movement import legal_moves, plot
from bot.games.fullthrust.state import Mission
from tests.games.fullthrust.play.driver import GAME
from tests.games.fullthrust.play.positions import group, lines, orders, position, ship

ARSENAL = ship("B1", (0, 0), "fcs", "2 salvo", "magazine 4")


def after_moving(state):
    return GAME.orders.preview(GAME.view(state, {"Blue"}), "missions", orders(state)).table


def test_it_turns_to_bring_a_gun_to_bear():
    table = after_moving(position("orders", ship("B1", (0, 0), "fcs", "beam3 F", velocity=4), ship("R1", (6, 14))))
    assert arcs_to(table["B1"].at, table["B1"].course, (6, 14)) == ("F",)


def test_it_brakes_for_the_edge_even_with_fighters_to_launch():
    entry, design = ship("B1", (30, 20), "fcs", "beam2", "hangar", velocity=12)
    state = position("orders", (entry, design | {"fighters": ["standard"]}), ship("R1", (39, 1)), table=(40, 40))
    assert after_moving(state)["B1"].status == "flying"


def test_an_adfc_escort_keeps_within_reach_of_its_ward():
    cruiser = ship("B1", (0, 0), "fcs", "beam3", velocity=6, mass=100)
    escort = ship("B2", (2, 8), "fcs", "beam1", "3 pds", "adfc", velocity=6)
    table = after_moving(position("orders", cruiser, escort, ship("R1", (40, 0), course=9)))
    assert math.dist(table["B1"].at, table["B2"].at) <= 6


def test_a_salvo_covers_most_of_its_targets_moves():
    state = position("orders", ARSENAL, ship("R1", (26, 0), course=9, velocity=10))
    enemy = state.table["R1"]
    ends = [plot(enemy, move)[-1] for move in legal_moves(enemy)]
    aims = [order.aim for order in orders(state) if isinstance(order, FireOrdnance)]
    assert len(aims) == 2
    assert all(sum(math.dist(aim, end) <= 6 for end in ends) > len(ends) / 2 for aim in aims)


def test_salvoes_are_spread_between_equal_targets():
    state = position("orders", ARSENAL, ship("R1", (15, 10)), ship("R2", (15, -10)))
    assert sorted(order.aim[1] > 0 for order in orders(state) if isinstance(order, FireOrdnance)) == [False, True]


@pytest.mark.parametrize(("turns", "fired"), [(8, 0), (1, 2)])
def test_loads_are_saved_from_a_poor_shot_until_time_runs_out(turns, fired):
    state = position("orders", ARSENAL, ship("R1", (30, 0), course=9, velocity=14, thrust=8), turns=turns)
    assert sum(isinstance(order, FireOrdnance) for order in orders(state)) == fired


def test_the_straight_pilot_never_manoeuvres():
    state = position("orders", ship("B1", (0, 0), "fcs", "beam3 F", velocity=4), ship("R1", (6, 14)))
    assert orders(state, "straight") == [Move("B1")]


def test_fire_goes_to_the_ship_that_is_already_hurt():
    state = position("activation", ship("B1", (0, 0), "fcs", "beam2"), ship("R1", (8, 1)), ship("R2", (9, -1)))
    state.table["R2"].hull_lost = 6
    assert lines(state) == ["B1 fire R2 beam2-a"]


def wing(groups, enemy):
    state = position("missions", ship("B1", (-40, 0)), enemy)
    for number in range(groups):
        group(state, f"BF{number + 1}", (0, 0), velocity=18)
    return state


def test_fighters_that_cannot_reach_wait_beyond_class_two_beams():
    state = wing(1, ship("R1", (40, 0), "fcs", "beam2 all", course=9, velocity=6))
    table = GAME.orders.preview(GAME.view(state, {"Blue"}), "attacks", orders(state)).table
    assert 24 < math.dist(table["BF1"].at, (40, 0)) < 26


@pytest.mark.parametrize(("groups", "striking"), [(1, 0), (3, 3)])
def test_fighters_brave_point_defence_together_or_not_at_all(groups, striking):
    state = wing(groups, ship("R1", (25, 0), "8 pds", hull=20))
    assert sum(line.endswith("standoff R1 2") for line in lines(state)) == striking


def test_fighters_that_overshoot_come_back_slow_enough_to_strike_twice():
    state = wing(1, ship("R1", (4, 0)))
    state.table.groups["BF1"].velocity = 28
    gaps = []
    for _ in range(3):
        fly(state.table, state.table.groups["BF1"], orders(state, "computer")[0].mission)
        gaps.append(round(math.dist(state.table["BF1"].at, (4, 0))))
    assert gaps == [13, 2, 2]


def test_torpedoes_are_not_all_spent_on_a_ship_that_one_group_can_destroy():
    state = position("missions", ship("B1", (-40, 0)), ship("R1", (20, 4)), ship("R2", (20, -4)))
    for tag in ("BF1", "BF2"):
        group(state, tag, (0, 0), velocity=18, load={"torpedo-sr": 1})
    assert {order.mission.target for order in orders(state)} == {"R1", "R2"}


def test_a_persons_mission_stands_but_the_drafted_wait_ends_when_the_strike_is_on():
    state = wing(2, ship("R1", (45, 0), course=9, velocity=20))
    waiting = orders(state)[1].mission
    state.sealed["Blue"].missions = {"BF1": Mission(task="standoff", target="R1", range=25), "BF2": waiting}
    state.table["R1"].at = (25, 0)
    assert lines(state) == ["BF1 standoff R1 25", "BF2 standoff R1 2"]
    assert lines(state, "computer") == ["BF1 standoff R1 2", "BF2 standoff R1 2"]
