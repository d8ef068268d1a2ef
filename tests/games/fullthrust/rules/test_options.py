"""Core systems, morale, aces and turkeys."""

import pytest

from bot.core.errors import Unreadable
from bot.games.fullthrust.systems.core import CoreFailed
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship

CORES = ["bridge", "lifesupport", "reactor"]


def holed(dice, row=2):
    """R1 has just lost that row of its hull."""
    target = ship("R1", (0, 5), "fcs", "beam1", "pds", "screen", "hangar", hull=40, course=6, fighters=["standard"])
    units = ship("B1", (0, 0), "fcs", "beam1", "needle"), target, ship("R2", (0, 900)), group("BF1", (0, 5))
    battle = Skirmish(*units, dice={"fire B1": "5"} | dice, options={"core_systems": True})
    battle["R1"].hull_lost = 10 * row - 1
    return battle.do("activation", "B1 fire R1 beam1")


@pytest.mark.parametrize(
    ("row", "face", "lost"), [(1, 6, False), (2, 5, False), (2, 6, True), (3, 4, False), (3, 5, True)]
)
@pytest.mark.other_dice_show_1
def test_t6_core_systems_fail_on_a_roll_one_higher(row, face, lost):
    battle = holed({f"threshold R1 {core}": str(face) for core in CORES}, row)
    assert battle.lost("R1") == (CORES if lost else [])


@pytest.mark.rule("ATK-6")
@pytest.mark.parametrize("core", [*CORES, "core"])
@pytest.mark.other_dice_show_1
def test_core_systems_cannot_be_aimed_at(core):
    battle = holed({})
    assert "no surface system" in battle.refusal("attacks", f"BF1 attack R1 close {core}", kind=Unreadable)
    assert "no surface system" in battle.refusal("activation", f"B1 fire R1 needle at {core}", kind=Unreadable)


@pytest.mark.other_dice_show_1
def test_a_ship_without_its_bridge_only_coasts_and_screens_for_a_d6_of_turns():
    battle = holed({"threshold R1 bridge": "6", "core R1": "1"}).end_turn()
    assert "out of control" in battle.refusal("orders", "R1 +1")
    assert "out of control" in battle.refusal("orders", "R1 launch RF1")
    assert "out of control" in battle.refusal("defence", "R1 pd BF1")
    assert "out of control" in battle.refusal("activation", "R1 fire B1")
    assert battle["R1"].screen == 1
    assert battle.do("orders", "R1 +1")["R1"].velocity == 1


@pytest.mark.other_dice_show_1
def test_a_six_loses_the_bridge_for_the_game_unless_it_is_repaired():
    battle = holed({"threshold R1 bridge": "6", "core R1": "6"})
    assert battle.told(CoreFailed)[0].until == battle.table.last_turn
    assert battle.do("repairs", "R1 repair bridge").do("orders", "R1 +1")["R1"].velocity == 1


@pytest.mark.other_dice_show_1
def test_life_support_fails_after_a_d6_of_turns_unless_it_is_repaired():
    dice = {"threshold R1 lifesupport": "6", "core R1": "2"}
    battle = holed(dice).end_turn().end_turn()
    assert (battle["R1"].status, battle.end_turn()["R1"].status) == ("flying", "destroyed")
    assert holed(dice).do("repairs", "R1 repair life support").end_turn().end_turn()["R1"].status == "flying"


@pytest.mark.parametrize(
    ("face", "lines", "status"),
    [
        ("4", [], "flying"),
        ("5", [], "destroyed"),
        ("6?", ["R1 repair reactor"], "flying"),
        ("1?", ["R1 dump"], "withdrawn"),
    ],
)
@pytest.mark.other_dice_show_1
def test_a_broken_reactor_explodes_on_5_or_6_after_repairs(face, lines, status):
    battle = holed({"threshold R1 reactor": "6", "reactor R1": face})
    assert {"R1 hold", "R1 dump"} <= {
        str(each.order) for each in GAME.orders.choices(battle.view("Red"), "repairs", "R1", [])
    }
    assert "no broken reactor" in battle.refusal("repairs", "B1 dump")
    assert battle.do("repairs", *lines)["R1"].status == status


def flight(strength=6, quality="average", *others, length=1, dice=None, **options):
    units = group("BF1", (0, 0), strength), ship("R1", (0, length), "fcs", "pds"), *others
    battle = Skirmish(*units, dice=dice, options=options)
    battle["BF1"].quality = quality
    return battle


def attack(battle, line="R1"):
    return battle.do("attacks", f"BF1 attack {line}").end_turn()


@pytest.mark.parametrize(
    ("strength", "quality", "face", "attacks"),
    [
        *[(6, "average", "6?", True), (3, "average", 3, True), (3, "average", 4, False)],
        *[(3, "ace", 4, True), (3, "ace", 5, False), (6, "turkey", 5, True), (6, "turkey", 6, False)],
    ],
)
@pytest.mark.other_dice_show_1
def test_a_depleted_group_attacks_only_on_its_strength_or_less(strength, quality, face, attacks):
    battle = attack(flight(strength, quality, dice={"morale BF1": str(face)}, morale=True, attack_factors=3))
    assert (bool(battle.thrown("fire BF1")), battle["BF1"].factors) == (attacks, 3 - attacks)


@pytest.mark.other_dice_show_1
def test_morale_is_an_option_and_is_tested_after_point_defence():
    assert attack(flight(1, dice={"morale BF1": "6?"})).thrown("fire BF1") == 1
    battle = flight(dice={"morale BF1": "6", "fire R1": "4"}, morale=True).do("attacks", "BF1 attack R1")
    assert battle.do("defence", "R1 pd BF1").end_turn().thrown("fire BF1") == 0


@pytest.mark.other_dice_show_1
def test_morale_is_not_tested_in_a_dogfight():
    battle = flight(1, "average", group("RF1", (0, 0)), dice={"morale BF1": "6?"}, morale=True)
    assert battle.do("attacks", "BF1 dogfight RF1").end_turn().thrown("fire BF1") == 1


@pytest.mark.parametrize(("quality", "failures"), [("average", 3), ("turkey", 2)])
@pytest.mark.other_dice_show_1
def test_failures_in_a_row_break_a_group_until_it_lands(quality, failures):
    battle = flight(2, quality, ship("B1", (0, 0), "hangar"), morale=True)
    for face in "6" * (failures - 1) + "1" + "6" * failures:
        battle.script.load({"morale BF1": face})
        attack(battle)
    assert "lost its nerve" in battle.refusal("attacks", "BF1 attack R1")
    assert not battle.end_turn().fly("BF1 land B1")["BF1"].broken


def test_each_group_rolls_for_its_pilots_before_the_battle():
    dice = {"pilots BF1": "6", "pilots BF2": "5", "pilots BF3": "2", "pilots RF1": "1"}
    tags = ["BF1", "BF2", "BF3", "RF1"]
    battle = Skirmish(*(group(tag, (0, 0)) for tag in tags), dice=dice, options={"aces": True}).reach("orders")
    assert [battle[tag].quality for tag in tags] == ["ace", "average", "average", "turkey"]


@pytest.mark.parametrize(
    ("strength", "line", "dice", "needles"), [(6, "R1", 7, 0), (5, "R1", 6, 0), (5, "R1 ace fcs", 5, 1)]
)
@pytest.mark.other_dice_show_1
def test_g2_an_ace_adds_a_die_or_takes_a_needle_shot(strength, line, dice, needles):
    battle = attack(flight(strength, "ace"), line)
    assert (battle.thrown("fire BF1"), battle.thrown("fire BF1 ace")) == (dice, needles)


@pytest.mark.parametrize(("face", "hull", "lost"), [("4", 2, []), ("5", 3, []), ("6", 3, ["fcs-a"])])
@pytest.mark.other_dice_show_1
def test_only_the_aces_own_die_is_a_needle(face, hull, lost):
    battle = attack(flight(6, "ace", dice={"fire BF1": "6", "fire BF1 ace": face}), "R1 ace fcs")
    assert (battle["R1"].hull_lost, battle.lost("R1")) == (hull, lost)
    assert "only an ace" in flight().refusal("attacks", "BF1 attack R1 ace fcs")


@pytest.mark.other_dice_show_1
def test_turkeys_take_one_off_in_a_dogfight_but_not_against_ships():
    dice = {"fire BF1": "4 5 6"}
    battle = flight(6, "turkey", group("RF1", (0, 0)), dice=dice).do("attacks", "BF1 dogfight RF1").end_turn()
    assert battle["RF1"].strength == 4
    assert attack(flight(6, "turkey", dice=dice)).damage("R1") == (0, 4)


@pytest.mark.parametrize(("quality", "red", "winner"), [("ace", "4", "Blue"), ("turkey", "4", "Red")])
def test_aces_and_turkeys_tip_the_initiative(quality, red, winner):
    battle = flight(6, quality, dice={"initiative Blue": "4", "initiative Red": red}).do("orders")
    assert (battle.table.initiative[0], battle.thrown("initiative Blue")) == (winner, 1)
