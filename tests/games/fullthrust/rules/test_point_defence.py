import pytest

from bot.games.fullthrust.systems.adfc import AdfcSet
from bot.games.fullthrust.units import Attack
from tests.games.fullthrust.skirmish import Skirmish, group, ship

# Kills for a 3, 4, 5 and 6, and for a 6 re-rolled as a 4 and as a 5, by defence level.
THROWS = ("3", "4", "5", "6", "6>4?", "6>5?")
DL = {
    0: [0, 1, 1, 2, 3, 3],
    1: [0, 0, 1, 2, 2, 3],
    2: [0, 0, 1, 1, 1, 2],
    3: [0, 0, 0, 1, 1, 1],
    4: [0, 0, 0, 1, 1, 1],
}


def besieged(mount, length, kind="standard", **settings):
    """RF1 attacks B1 from any range, as a group with ordnance could."""
    battle = Skirmish(ship("B1", (0, 0), mount), group("RF1", (0, length), type=kind), **settings).reach("defence")
    battle["RF1"].attack = Attack(target="B1", manner="ranged")
    return battle


def kills(mount, length, kind="standard", throws=THROWS):
    battles = (besieged(mount, length, kind, dice={"fire B1": faces}) for faces in throws)
    return [6 - battle.do("defence", "B1 pd RF1")["RF1"].strength for battle in battles]


@pytest.mark.rule("DEF-1", "DEF-2", "DEF-4")
@pytest.mark.parametrize(("length", "level"), [(1, 0), (6, 0), (6.01, 1), (12, 1), (18, 2), (24, 3), (30, 4)])
@pytest.mark.other_dice_show_1
def test_h3_pds_fire_adds_a_defence_level_a_band_and_rerolls_keep_it(length, level):
    assert kills("pds", length) == DL[level]


@pytest.mark.rule("DEF-1")
@pytest.mark.other_dice_show_1
def test_a_six_rolls_again_at_dl_three_but_not_at_four_and_above_that_nothing_counts():
    assert (kills("pds", 24, throws=["6>6>6"]), kills("pds", 30, throws=["6>6?>6?"])) == ([3], [1])
    assert "pds-a can have no effect" in besieged("pds", 30.01).refusal("defence", "B1 pd RF1")


@pytest.mark.rule("DEF-1")
@pytest.mark.other_dice_show_1
def test_a_heavy_fighters_own_level_adds_to_the_rest():
    assert (kills("pds", 6, "heavy"), kills("pds", 12, "heavy")) == (DL[1], DL[2])
    assert "no effect" in besieged("pds", 30, "heavy").refusal("defence", "B1 pd RF1")


@pytest.mark.rule("DEF-3")
@pytest.mark.other_dice_show_1
def test_a_pds_needs_no_fire_control_and_fires_at_anything_within_six_or_attacking_its_ship():
    groups = group("RF1", (0, -6)), group("RF2", (0, 6.01)), group("RF3", (0, 11))
    battle = Skirmish(ship("B1", (0, 0), "2 pds"), *groups).do("attacks", "RF3 attack B1")
    why = battle.refusal("defence", "B1 pd RF2")
    assert "beyond 6 mu and not attacking this ship. It can engage: RF1 (6.0 mu), RF3 (11.0 mu)" in why
    assert battle.do("defence", "B1 pd RF1 pds-a", "B1 pd RF3").thrown("fire B1") == 2


@pytest.mark.rule("DEF-3")
def test_it_may_fire_at_a_marker_that_is_attacking_another_ship(inbound):
    battle = inbound((0, 6), ship("B1", (0, 0), "pds"), ship("B2", (0, 7)), dice={"fire B1": "4"})
    assert battle.do("defence", "B1 pd RS1")["RS1"].strength == 5


def test_each_mount_fires_once_at_one_target():
    battle = Skirmish(ship("B1", (0, 0), "2 pds"), group("RF1", (0, 3)), group("RF2", (0, 4)))
    draft = battle.draft("defence", "B1 pd RF1", "B1 pd RF2 pds-b")
    assert [str(order) for order in draft] == ["B1 pd RF1 pds-a", "B1 pd RF2 pds-b"]


def convoy(*systems, gap=6, **settings):
    """RF1 attacks B2 and RF2 attacks B3, either side of B1. RF3 attacks B1, and RF4 is idle."""
    ships = ship("B1", (0, 0), *systems), ship("B2", (gap, 0), "pds"), ship("B3", (-6, 0))
    groups = group("RF1", (14, 0)), group("RF2", (-14, 0)), group("RF3", (0, 10)), group("RF4", (0, -12))
    return Skirmish(*ships, *groups, **settings).do("attacks", "RF1 attack B2", "RF2 attack B3", "RF3 attack B1")


@pytest.mark.rule("DEF-5", "DEF-4")
@pytest.mark.other_dice_show_1
def test_s3_an_escort_adfc_lets_every_pds_cover_a_friend_at_the_firers_own_range():
    battle = convoy("2 pds", "adfc", dice={"fire B1 pds-a": "6", "fire B1 pds-b": "4", "fire B2": "6"})
    battle.do("defence", "B1 adfc escort B2", "B1 pd RF1", "B2 pd RF1")
    assert (battle.thrown("fire B1"), battle["RF1"].strength) == (2, 6 - 1 - 2)  # DL 2 from B1, DL 1 from B2


@pytest.mark.rule("DEF-5")
def test_the_friend_must_be_within_six_and_there_must_be_an_adfc():
    assert "an ADFC reaches 6" in convoy("pds", "adfc", gap=6.01).refusal("defence", "B1 adfc escort B2")
    assert "no free ADFC" in convoy("pds", "adfc", gap=6.01).refusal("defence", "B1 pd RF1")
    assert "has no working ADFC" in convoy("pds").refusal("defence", "B1 adfc escort B2")
    assert "not attacking this ship" in convoy("pds").refusal("defence", "B1 pd RF1")


@pytest.mark.rule("DEF-5")
@pytest.mark.other_dice_show_1
def test_one_adfc_covers_one_ship_and_its_own_ship_still_defends_itself():
    battle, lines = convoy("3 pds", "adfc"), ("B1 adfc escort B2", "B1 pd RF1 pds-a", "B1 pd RF3 pds-b")
    assert "no free ADFC" in battle.refusal("defence", *lines, "B1 pd RF2 pds-c")
    assert "needs that ADFC" in battle.refusal("defence", *lines, "B1 adfc escort B3")
    assert battle.do("defence", *lines).thrown("fire B1") == 2


@pytest.mark.rule("DEF-6")
@pytest.mark.parametrize(("adfcs", "radius", "killed"), [(1, 12, 2), (2, 18, 1)])
def test_each_area_adfc_adds_six_to_the_radius_and_range_still_tells(adfcs, radius, killed):
    groups = group("RF1", (0, radius)), group("RF2", (0, radius + 0.01))
    battle = Skirmish(ship("B1", (0, 0), "pds", f"{adfcs} adfc"), *groups, dice={"fire B1": "6>4?"})
    modes = ["B1 adfc area"] * adfcs
    assert "can't engage" in battle.refusal("defence", *modes, "B1 pd RF2")
    assert battle.do("defence", *modes, "B1 pd RF1")["RF1"].strength == 6 - killed


@pytest.mark.rule("DEF-7")
@pytest.mark.other_dice_show_1
def test_each_adfc_has_its_own_mode_and_ward():
    modes = "B1 adfc escort B2", "B1 adfc area", "B1 adfc escort B3"
    battle = convoy("3 pds", "3 adfc").do("defence", *modes, "B1 pd RF1 pds-a", "B1 pd RF2 pds-b", "B1 pd RF4")
    assert [each.ward for each in battle.told(AdfcSet)] == ["B2", None, "B3"]
    assert battle.thrown("fire B1") == 3


@pytest.mark.rule("DEF-7")
@pytest.mark.parametrize(("target", "ward"), [("RF1", "B2"), ("RF4", None)])
@pytest.mark.other_dice_show_1
def test_an_adfc_with_no_order_is_set_as_the_fire_needs(target, ward):
    assert convoy("pds", "adfc").do("defence", f"B1 pd {target}").told(AdfcSet) == [AdfcSet("B1", "adfc-a", ward)]


@pytest.mark.rule("DEF-8")
@pytest.mark.parametrize(("length", "level"), [(6, 2), (12, 3), (18, 4)])
@pytest.mark.other_dice_show_1
def test_a_class_one_beam_is_a_pds_at_two_more_levels_in_every_band(length, level):
    assert kills("beam1", length) == DL[level]


@pytest.mark.rule("DEF-8")
@pytest.mark.other_dice_show_1
def test_it_picks_targets_as_a_pds_but_cannot_use_an_adfc():
    assert "no effect" in besieged("beam1", 18.01).refusal("defence", "B1 pd RF1")
    battle = convoy("beam1", "pds", "adfc")
    assert "beam1-a can't use an ADFC" in battle.refusal("defence", "B1 adfc escort B2", "B1 pd RF1 beam1")
    assert "beam1-a can't use an ADFC" in battle.refusal("defence", "B1 adfc area", "B1 pd RF4 beam1")
    assert battle.do("defence", "B1 pd RF3 beam1").thrown("fire B1") == 1


@pytest.mark.rule("DEF-20", "DEF-2")
@pytest.mark.other_dice_show_1
def test_at_point_blank_a_pds_adds_one_to_every_die_but_only_a_natural_six_rolls_again():
    assert kills("pds", 0.5, throws=("2", "3", "4", "5>6?", "6>2", "6>3")) == [0, 1, 1, 2, 2, 3]
    assert kills("pds", 0.5, "heavy", throws=("3", "4", "5")) == [0, 1, 2]
    assert kills("pds", 0.51) == DL[0]


@pytest.mark.rule("DEF-21")
@pytest.mark.other_dice_show_1
def test_at_point_blank_a_class_one_beam_scores_as_normal_but_for_the_targets_own_level():
    assert (kills("beam1", 0.5), kills("beam1", 0.5, "heavy"), kills("beam1", 0.51)) == (DL[0], DL[1], DL[2])


@pytest.mark.rule("DEF-22")
@pytest.mark.other_dice_show_1
def test_point_defence_keeps_to_its_arcs_except_at_point_blank():
    assert "does not bear on arc A" in besieged("beam1 F", -1).refusal("defence", "B1 pd RF1")
    assert kills("beam1 F", -0.5) == DL[0]
    assert kills("beam1", -1) == DL[2]  # it may fire aft


@pytest.mark.rule("DEF-5")
@pytest.mark.other_dice_show_1
def test_one_adfc_covers_a_bolt_and_a_group_that_attack_the_same_ship():
    ships = ship("B1", (0, 0), "2 pds", "adfc"), ship("B2", (0, 5)), ship("B3", (1, 5))
    battle = Skirmish(*ships, ship("R1", (0, -8), "fcs", "plasma1", race="phalon"), group("RF1", (1, 15)))
    battle.do("orders", "R1 bolt 0,9").do("attacks", "RF1 attack B3")
    assert battle.do("defence", "B1 pd RP1 pds-a", "B1 pd RF1 pds-b").thrown("fire B1") == 2


@pytest.mark.rule("SEQ-9")
def test_the_report_says_when_fire_is_wasted():
    ships = ship("B1", (0, 0), "pds"), ship("B2", (1, 0), "pds")
    battle = Skirmish(*ships, group("RF1", (0, 3), 1), dice={"fire B1": "4", "fire B2": "4"})
    assert "B2 wastes its fire on RF1, already shot down." in battle.do("defence", "B1 pd RF1", "B2 pd RF1").said()
