"""Submunitions, racks, extended-range loads and More Thrust missiles."""

import pytest

from bot.games.fullthrust.events import BurntOut
from tests.games.fullthrust.skirmish import Skirmish, group, ship


@pytest.mark.parametrize(("length", "dice"), [(6, 3), (6.01, 2), (12, 2), (18, 1)])
def test_a_submunition_pack_fires_once_through_screens(length, dice):
    units = ship("B1", (0, 0), "fcs", "submunition"), ship("R1", (0, length), "screen2", armour=9)
    battle = Skirmish(*units, dice={"fire B1": "6>4 4? 4?"}).do("activation", "B1 fire R1")
    assert (battle.thrown("fire B1"), battle.damage("R1")) == (dice, (dice + 1, 1))
    assert "no working submunition" in battle.end_turn().refusal("activation", "B1 fire R1 submunition")


@pytest.mark.rule("DEF-14")
def test_a_submunition_pack_counts_as_class_1_against_fighters():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "submunition"), group("RF1", (0, 5)), dice={"fire B1": "4 5 6>4"})
    assert battle.do("activation", "B1 fire RF1 submunition")["RF1"].strength == 3


@pytest.mark.parametrize(("rack", "reach"), [("rack", 24), ("rack er", 36)])
def test_a_rack_fires_one_salvo(rack, reach):
    battle = Skirmish(ship("B1", (0, 0), "fcs", rack))
    assert f"reaches {reach}" in battle.refusal("orders", f"B1 salvo 0,{reach}.01")
    assert battle.do("orders", f"B1 salvo 0,{reach}")["BS1"].strength == 6
    assert "no working launcher" in battle.refusal("orders", "B1 salvo 0,10")


@pytest.mark.parametrize(("ranges", "left"), [([24], (0, 1)), ([24.01], (1, 0)), ([10, 10], (0, 0)), ([36, 9], (0, 0))])
def test_a_standard_load_is_used_if_it_reaches(ranges, left):
    battle = Skirmish(ship("B1", (0, 0), "fcs", "2 salvo", "magazine 1 + 1 er"))
    magazine = battle.do("orders", *(f"B1 salvo 0,{length}" for length in ranges))["B1"].system("magazine-a")
    assert (magazine.loads, magazine.extended) == left


def test_one_extended_load_makes_one_long_shot():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "2 salvo", "magazine 1 + 1 er"))
    assert "last load with that range" in battle.refusal("orders", "B1 salvo 0,30", "B1 salvo 0,31 salvo-b")


def launched(*units, **settings):
    return Skirmish(ship("B1", (0, 0), "fcs", "missile"), *units, **settings).do("orders", "B1 missile R1")


@pytest.mark.rule("SEQ-6")
def test_a_missile_leaves_before_ships_move_and_flies_18_in_2c():
    battle = launched(ship("R1", (0, 90)))
    assert battle["BM1"].at == (0, 0)
    assert battle.reach("attacks")["BM1"].at == (0, 18)
    assert "no working launcher for one" in battle.refusal("orders", "B1 missile R1")


def test_a_missile_turns_up_to_two_points_half_way():
    missile = launched(ship("R1", (90, 9))).reach("attacks")["BM1"]
    assert (missile.course, missile.at) == (2, pytest.approx((7.794, 13.5), abs=0.001))


def test_a_missile_lasts_three_turns():
    battle = launched(ship("R1", (0, 90))).end_turn().end_turn().reach("attacks")
    assert (battle["BM1"].at, battle.told(BurntOut)) == ((0, 54), [])
    assert (battle.end_turn().table.markers, battle.told(BurntOut)) == ({}, [BurntOut("BM1")])


def test_a_missile_can_be_given_another_ship_to_chase_in_secret():
    battle = launched(ship("R1", (0, 90)), ship("R2", (-90, 9)))
    assert "BM1" not in battle.view("Red").sealed.missions
    assert battle.fly("BM1 close R2")["BM1"].course == 10


@pytest.mark.rule("SEQ-7")
def test_a_missile_attacks_within_6_and_not_behind_it_for_2d6_halved():
    units = ship("R1", (0, 24), "screen2", armour=9), ship("R2", (0, 15)), ship("R3", (0, 24.01))
    battle = launched(*units, dice={"missiles BM1": "6 1"})
    for tag in ("R2", "R3"):
        assert "within 6 mu that is not behind it. In range: R1" in battle.refusal("attacks", f"BM1 attack {tag}")
    battle.do("attacks", "BM1 attack R1").end_turn()
    assert (battle.damage("R1"), battle.table.markers) == ((4, 3), {})


def test_a_missile_that_holds_flies_on():
    battle = launched(ship("R1", (0, 20))).do("attacks", "BM1 hold").end_turn()
    assert (battle.damage("R1"), battle["BM1"].status) == ((0, 0), "flying")


@pytest.mark.rule("DEF-23")
@pytest.mark.parametrize(("mount", "needs"), [("pds", 6), ("beam1", 6), ("kgun1", 6), ("scattergun", 4)])
@pytest.mark.other_dice_show_1
def test_point_defence_kills_a_missile_on_a_six_and_a_scattergun_on_a_four(mount, needs):
    for face, damage in ((needs - 1, 2), (needs, 0)):
        battle = launched(ship("R1", (0, 18), mount), dice={"fire R1": str(face)}).do("attacks", "BM1 attack R1")
        assert battle.do("defence", "R1 pd BM1").end_turn().damage("R1") == (0, damage)


@pytest.mark.rule("DEF-23")
@pytest.mark.other_dice_show_1
def test_a_beam_can_hit_a_missile_up_to_level_4():
    battle = launched(ship("R1", (0, 40), "fcs", "beam4", "beam5", course=6), dice={"fire R1": "6"})
    assert "so small" in battle.refusal("activation", "R1 fire BM1 beam5")
    assert battle.do("activation", "R1 fire BM1 beam4")["BM1"].status == "destroyed"


@pytest.mark.rule("ATK-7", "ATK-8")
@pytest.mark.parametrize(("aside", "face", "dead", "left"), [(1, 5, False, 6), (1, 6, True, 6), (0, 5, True, 5)])
@pytest.mark.other_dice_show_1
def test_fighters_kill_a_missile_on_a_six_and_risk_its_blast_when_close(aside, face, dead, left):
    battle = launched(ship("R1", (0, 90)), group("RF1", (aside, 18)), dice={"fire RF1": str(face), "blast RF1": "6?"})
    battle.do("attacks", "RF1 attack BM1").do("activation", "RF1 fire")
    assert (battle["BM1"].status == "destroyed", battle["RF1"].strength) == (dead, left)
