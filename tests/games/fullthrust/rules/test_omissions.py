"""A line that names something no longer available carries out the rest, and says what it left out."""

import pytest

from bot.core.text import plain
from tests.games.fullthrust.skirmish import Skirmish, group, organism, ship


def settled(battle, stage, line):
    order = battle.draft(stage, line)[-1]
    return str(order), plain(order.omitted)


@pytest.fixture
def battle():
    guns = "2 fcs", "2 pds", "beam1", "beam2", "torpedo", "needle"
    enemies = ship("R1", (0, 5), "fcs"), ship("R2", (1, 5)), ship("R3", (8, 0)), group("RF1", (0, 3))
    return Skirmish(ship("B1", (0, 0), *guns), *enemies).reach("defence")


@pytest.mark.rule("SEQ-15")
@pytest.mark.other_dice_show_1
def test_a_mount_used_for_point_defence_is_left_out(battle):
    line, omitted = settled(battle.do("defence", "B1 pd RF1 beam1"), "activation", "B1 fire R1 beam1 beam2")
    assert line == "B1 fire R1 beam2-a"
    assert omitted == "beam1 is on point defence, so only beam2 fires at R1."


def test_a_mount_that_is_knocked_out_is_left_out(battle):
    battle["B1"].system("beam2-a").knock_out()
    line, omitted = settled(battle, "activation", "B1 fire R1 beam2-a beam1-a")
    assert (line, "no working beam2-a" in omitted) == ("B1 fire R1 beam1-a", True)


def test_a_mount_that_does_not_bear_is_left_out(battle):
    battle["R3"].at = (8, -4)
    line, omitted = settled(battle, "activation", "B1 fire R3 beam1 beam2")
    assert (line, "in arc AS" in omitted) == ("B1 fire R3 beam1-a", True)


def test_split_fire_goes_on_at_the_target_that_is_left(battle):
    battle["R1"].status = "destroyed"
    line, omitted = settled(battle, "activation", "B1 fire R1 beam2, R2 beam1")
    assert (line, omitted) == ("B1 fire R2 beam1-a", "R1 beam2 is left out. R1 has been destroyed.")


def test_a_lost_fire_control_costs_the_last_target(battle):
    battle["B1"].system("fcs-a").knock_out()
    line, omitted = settled(battle, "activation", "B1 fire R1 beam2, R2 beam1")
    assert (line, "needs 2 fire controls" in omitted) == ("B1 fire R1 beam2-a", True)


def test_a_needle_whose_aim_is_already_wrecked_still_fires(battle):
    battle["R1"].system("fcs-a").knock_out()
    line, omitted = settled(battle, "activation", "B1 fire R1 needle at fcs")
    assert (line, "no working fcs" in omitted) == ("B1 fire R1 needle-a at drive", True)


def test_a_fallback_is_for_a_lost_target_and_not_for_a_lost_mount(battle):
    battle["B1"].system("beam2-a").knock_out()
    assert settled(battle, "activation", "B1 fire R1 beam1 beam2 else R2 beam1")[0] == "B1 fire R1 beam1-a"
    battle["R1"].status = "destroyed"
    assert settled(battle, "activation", "B1 fire R1 beam1, R2 torpedo else R3 beam1") == ("B1 fire R3 beam1-a", "")


def test_a_line_with_nothing_left_is_refused_with_what_is_in_range(battle):
    battle["B1"].system("beam2-a").knock_out()
    assert "no working beam2. In range: RF1" in battle.refusal("activation", "B1 fire R1 beam2")


@pytest.mark.other_dice_show_1
def test_a_stinger_gets_the_power_that_point_defence_left():
    units = organism("B1", (0, 0), "cortex", "stinger", "2 spicule", power=8), ship("R1", (0, 5)), group("RF1", (0, 3))
    line, omitted = settled(Skirmish(*units).do("defence", "B1 pd RF1"), "activation", "B1 fire R1 power 8")
    assert (line, "needs 8 power" in omitted) == ("B1 fire R1 stinger-a power 6", True)


def test_point_defence_fires_the_mounts_that_it_still_has(battle):
    battle["B1"].system("pds-a").knock_out()
    line, omitted = settled(battle, "defence", "B1 pd RF1 pds-a pds-b")
    assert (line, omitted) == ("B1 pd RF1 pds-b", "pds-a is left out. B1 has no working pds-a that it can fire.")


def test_a_carrier_launches_the_groups_that_are_ready():
    battle = Skirmish(ship("B1", (0, 0), "2 hangar", fighters=["standard", "standard"]))
    battle["BF1"].ready_turn = 3
    line, omitted = settled(battle, "orders", "B1 launch BF1 BF2")
    assert (line, "re-arming until turn 3" in omitted) == ("B1 launch BF2", True)


@pytest.mark.rule("SEQ-14")
def test_a_repair_gets_the_parties_that_are_left():
    battle = Skirmish(ship("B1", (0, 0), "fcs"))  # five parties, one for each 20 boxes
    battle["B1"].system("fcs-a").knock_out()
    battle["B1"].hull_lost = 60
    line, omitted = settled(battle, "repairs", "B1 repair fcs with 3")
    assert (line, "2 damage control parties" in omitted) == ("B1 repair fcs-a with 2", True)


@pytest.mark.rule("INT-7")
def test_a_part_that_was_blocked_fights_its_dogfight_on_its_groups_fire_line(raid):
    battle = raid().do("intercepts", "BF1 intercept pursue")
    line, omitted = settled(battle, "activation", "RF1b fire B1")
    assert (line, "is in a dogfight" in omitted) == ("RF1b fire", True)


@pytest.mark.rule("INT-7")
def test_a_line_for_a_part_that_was_never_split_off_says_so(raid):
    assert raid().refusal("defence", "B1 pd RF1b") == "RF1b has not been split from RF1."


@pytest.mark.rule("ATK-9", "INT-7")
def test_a_furball_line_takes_a_groups_name_for_its_part_and_leaves_out_absentees():
    units = (
        ship("B1", (0, 0)),
        group("BF1", (0, 0), 1),
        group("RF1", (0, 0)),
        group("RF2", (0, 0)),
        group("RF3", (0, 40)),
    )
    battle = Skirmish(*units).do("attacks", "BF1 dogfight RF1", "RF1 attack B1", "RF2 dogfight BF1")
    line, omitted = settled(battle, "furballs", "BF1 dogfight RF1 RF3")
    assert (line, omitted) == ("BF1 dogfight RF1b", "RF3 is not in its furball.")
