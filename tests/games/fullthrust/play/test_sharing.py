"""Suggestions share a side's fire out, so that little is wasted and declared attacks land."""

from collections import Counter

import pytest

from bot.games.fullthrust.state import Mission
from bot.games.fullthrust.units import Marker
from bot.referee.scenarios import read_bundled
from tests.games.fullthrust.play.declarations import LAPSES, fates
from tests.games.fullthrust.play.driver import Playthrough
from tests.games.fullthrust.play.positions import group, position, salvo, ship, suggested

HOME, FAR = ship("B1", (-90, 0)), ship("R1", (90, 0))
CARRIERS = b"""
game = "fullthrust"
name = "Two carriers against one"
turns = 6
table = [72, 48]

[designs.carrier]
mass = 130
hull = 34
armour = 5
thrust = 4
systems = ["2 fcs", "4 pds", "screen", "beam2 all", "4 hangar"]
fighters = ["standard", "standard", "attack", "interceptor"]

[[sides]]
name = "Blue"
ships = [
  { tag = "B1", design = "carrier", at = [20, 24], course = 3 },
  { tag = "B2", design = "carrier", at = [20, 26], course = 3 },
]

[[sides]]
name = "Red"
ships = [{ tag = "R1", design = "carrier", at = [70, 24], course = 9 }]
"""


def wing(state, groups, at=(0, 0), **traits):
    for number in range(1, groups + 1):
        group(state, f"BF{number}", at, **traits)
    return state


def targets(lines, verb):
    return Counter(line.split()[2] for line in lines if line.split()[1] == verb)


@pytest.mark.parametrize(
    "scenario",
    [CARRIERS, read_bundled("carrier-strike"), read_bundled("torpedo-strike")],
    ids=["carriers", "carrier-strike", "torpedo-strike"],
)
def test_at_most_one_declared_attack_in_ten_lapses(scenario):
    counted = sum((fates(Playthrough(scenario, seed, "computer")) for seed in range(12)), Counter())
    assert counted.total() > 12 * 12, "the fighters should still attack"
    assert 10 * sum(counted[cause] for cause in LAPSES) <= counted.total()


def test_eleven_groups_do_not_all_attack_one_group_of_six():
    # Six dice kill 4.8 fighters, so two groups should be enough.
    state = wing(position("attacks", HOME, FAR), 11)
    group(state, "RF1", (2, 0))
    assert targets(suggested(state), "attack") == {"RF1": 2}


def test_groups_share_their_attacks_among_the_targets_in_reach():
    state = wing(position("attacks", HOME, FAR), 4)
    group(state, "RF1", (2, 0))
    group(state, "RF2", (0, 2))
    assert targets(suggested(state), "attack") == {"RF1": 2, "RF2": 2}


def test_a_group_that_our_point_defence_should_kill_is_not_attacked():
    state = wing(position("attacks", ship("B1", (4, 0), "10 pds"), FAR), 1)
    group(state, "RF1", (2, 0), strength=3)
    assert suggested(state) == ["BF1 hold"]


@pytest.mark.parametrize(("defence", "line"), [("fcs", "BF1 attack R1"), ("4 pds", "BF1 hold")])
def test_a_last_die_is_not_declared_where_point_defence_will_take_it(defence, line):
    state = wing(position("attacks", HOME, ship("R1", (5, 0), defence)), 1, strength=4)
    assert suggested(state) == [line]


def test_written_attacks_count():
    state = wing(position("attacks", HOME, FAR), 2)
    group(state, "RF1", (2, 0), strength=2)
    group(state, "RF2", (0, 2), strength=2)
    assert suggested(state, ["BF2 attack RF1"]) == ["BF1 attack RF2"]
    assert suggested(state, ["BF2 attack RF2"]) == ["BF1 attack RF1"]


def test_nothing_is_declared_at_a_group_that_we_dogfight():
    state = wing(position("attacks", HOME, FAR), 2)
    group(state, "RF1", (0, 0))
    assert suggested(state, ["BF2 dogfight RF1"]) == ["BF1 hold"]


def test_fighters_leave_a_ship_to_the_salvoes_that_should_destroy_it():
    state = wing(position("attacks", HOME, ship("R1", (2, 0), hull=4), ship("R2", (0, 2), hull=40)), 1)
    assert suggested(state) == ["BF1 attack R1"]
    salvo(state, "BS1", (3, 0), "R1")
    assert suggested(state) == ["BF1 attack R2"]


def test_missiles_share_their_targets():
    state = position("attacks", HOME, ship("R1", (1, 3), hull=3), ship("R2", (-1, 3), hull=3))
    for tag in ("BM1", "BM2"):
        state.table.markers[tag] = Marker(tag=tag, side="Blue", ship="B1", at=(0, 0), type="missile", strength=1)
        state.sealed["Blue"].missions[tag] = Mission(task="close", target="R1")
    assert targets(suggested(state), "attack") == {"R1": 1, "R2": 1}


@pytest.mark.parametrize("doctrine", ["best", "nearest"])
def test_missions_count_those_that_are_written(doctrine):
    state = position("missions", HOME, ship("R1", (20, 4)), ship("R2", (21, -4)))
    wing(state, 2, velocity=18, load={"torpedo-sr": 1})
    assert suggested(state, ["BF1 standoff R1 2"], target=doctrine) == ["BF2 standoff R2 2"]
    assert suggested(state, ["BF1 standoff R2 2"], target=doctrine) == ["BF2 standoff R1 2"]


def test_salvoes_of_different_ships_are_not_all_spent_on_one_small_ship():
    arsenals = [ship(f"B{number}", (0, number), "fcs", "2 salvo", "magazine 4") for number in (1, 2, 3)]
    state = position("orders", *arsenals, ship("R1", (15, 0), hull=3, thrust=0))
    assert targets(suggested(state), "salvo").total() == 1
    assert targets(suggested(state, ["B3 salvo R1"]), "salvo").total() == 0


def test_no_salvo_is_aimed_at_a_ship_that_will_have_left():
    entry, design = ship("R1", (15, 0))
    state = position("orders", ship("B1", (0, 0), "fcs", "salvo", "magazine 4"), (entry, design | {"ftl": True}))
    assert targets(suggested(state), "salvo")
    state.table["R1"].jump_turn = state.table.turn
    assert not targets(suggested(state), "salvo")


def test_point_defence_counts_what_is_written():
    state = position("defence", ship("B1", (0, 0), "2 pds"), ship("B2", (0, 1), "6 pds"), FAR)
    group(state, "RF1", (2, 0), "B1", strength=3)
    group(state, "RF2", (-2, 0), "B1", strength=3)
    assert suggested(state, ["B2 pd RF1"]) == ["B1 pd RF2 pds-a pds-b"]
    assert suggested(state, ["B2 pd RF2"]) == ["B1 pd RF1 pds-a pds-b"]


def line_of_battle(*enemies):
    """Each of two ships should do 9.6 damage."""
    return position("activation", *(ship(tag, (0, 0), "fcs", "4 beam3 all") for tag in ("B1", "B2")), *enemies)


@pytest.mark.parametrize("doctrine", ["best", "nearest", "weakest"])
def test_a_battle_plan_has_no_overkill_down_the_list(doctrine):
    state = line_of_battle(ship("R1", (5, 0), hull=3), ship("R2", (8, 0), hull=40))
    assert targets(suggested(state, target=doctrine), "fire") == {"R1": 1, "R2": 1}


def test_a_battle_plan_is_shared_around_its_written_lines():
    state = line_of_battle(ship("R1", (5, 0), hull=3), ship("R2", (8, 0), hull=40))
    assert targets(suggested(state, ["B2 fire R1"]), "fire") == {"R2": 1}
    assert targets(suggested(state, ["B2 fire R2"]), "fire") == {"R1": 1}


def test_a_ship_still_fires_when_its_only_target_should_be_destroyed_first():
    assert targets(suggested(line_of_battle(ship("R1", (5, 0), hull=3))), "fire") == {"R1": 2}


def test_a_spare_fire_control_takes_the_guns_that_a_kill_does_not_need():
    enemies = ship("R1", (5, 0), hull=2), ship("R2", (8, 0), hull=40)
    (line,) = suggested(position("activation", ship("B1", (0, 0), "2 fcs", "6 beam3 all"), *enemies))
    first, second = line.split(", ")
    assert first.startswith("B1 fire R1")
    assert second.startswith("R2")


def test_declared_attacks_go_before_the_ships_that_could_destroy_their_targets():
    state = position("activation", ship("B1", (0, 0), "fcs", "4 beam3 all", mass=400), ship("R1", (5, 0)))
    group(state, "BF1", (4, 0), "R1", strength=1)
    assert [line.split()[0] for line in suggested(state)] == ["BF1", "B1"]


def test_a_bolt_waits_for_our_own_fighters_in_its_burst():
    state = position("activation", HOME, ship("R1", (5, 0)))
    group(state, "BF1", (4, 0), "R1", strength=1)
    state.table.markers["BP1"] = Marker(tag="BP1", side="Blue", ship="B1", at=(5, 1), type="bolt", strength=3)
    assert suggested(state) == ["BF1 fire", "BP1 fire"]
