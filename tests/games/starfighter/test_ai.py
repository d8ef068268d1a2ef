"""Intentions and doctrine, in positions with one plainly right answer."""

import pytest

from bot.core.hexes import FACINGS
from tests.games.starfighter.dogfight import Dogfight, craft


def last_to_move(*enemies, throttle="low"):
    """B1 is at 5,5 facing N. At low throttle it ends at 5,8 facing N, or at 5,6 facing NE or NW."""
    fight = Dogfight(*enemies, craft("B1", 5, 5)).close(f"B1 throttle {throttle}")
    fight.table.to_move = ["B1"]
    return fight


def test_chase_takes_the_best_shot_and_tail_gets_behind():
    fight = last_to_move(craft("R1", 5, 12, "SE"), craft("R2", 9, 8, "NE"))
    fight["R1"].hull_lost = 2
    assert fight.suggested("B1", flying="chase") == "B1 F F F"
    assert fight.suggested("B1", flying="tail") == "B1 F R"


def test_chase_accepts_a_head_on_pass_and_evade_does_not():
    fight = last_to_move(craft("R1", 5, 14, "S"))
    assert fight.suggested("B1", flying="chase") == "B1 F F F"
    assert fight.suggested("B1", flying="evade") in ("B1 F L", "B1 F R")


def test_of_two_equal_shots_it_takes_the_one_out_of_the_enemys_line():
    assert last_to_move(craft("R1", 5, 14, "S"), craft("R2", 9, 8, "S")).suggested("B1") == "B1 F R"


@pytest.mark.parametrize(("target", "facing"), [("R1", "NW"), ("R2", "NE")])
def test_an_intention_goes_for_the_craft_that_it_names(target, facing):
    fight = last_to_move(craft("R1", 3, 7, "N"), craft("R2", 7, 7, "N"))
    assert fight.close(f"B1 get on {target}'s tail")["B1"].facing == facing


@pytest.mark.parametrize(
    ("answer", "escape", "target"), [("best", None, "R2"), ("best", "S", "R3"), ("nearest", "S", "R1")]
)
def test_whom_doctrine_shoots(answer, escape, target):
    fight = Dogfight(craft("B1", 5, 1), craft("R1", 5, 3), craft("R2", 5, 4), craft("R3", 5, 5, escape=escape))
    fight["R2"].hull_lost = 1
    assert fight.until("fire").suggested("B1", target=answer) == f"B1 fire {target}"


@pytest.mark.parametrize("facing", FACINGS)
@pytest.mark.parametrize("at", [(3, 3), (14, 22), (2, 12)])
def test_it_stays_on_the_board(at, facing):
    fight = Dogfight(craft("B1", *at, facing), craft("R1", 8, 12))
    fight["R1"].engine_lost = 2
    fight.table.to_move.remove("R1")
    for _ in range(6):
        fight.until("throttle").close(fight.suggested("B1", flying="evade"))
        assert fight.close(fight.suggested("B1", flying="evade"))["B1"].status == "flying"


def test_a_boat_runs_for_its_edge():
    fight = Dogfight(craft("B1", 5, 20, escape="N"), craft("R1", 12, 2))
    for _ in range(2):
        fight.close(fight.suggested("B1"))
    assert fight.table.winner == "Blue"
