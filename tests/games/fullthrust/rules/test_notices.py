"""An order that the rules set aside earns its side a notice."""

import pytest

from tests.games.fullthrust.skirmish import GAME, Skirmish, group, organism, ship


@pytest.mark.rule("SEQ-12")
def test_an_attack_whose_target_is_shot_down_first():
    units = ship("B1", (0, 0), "pds"), group("BF1", (0, 1)), group("RF1", (0, 3), 1)
    battle = Skirmish(*units, dice={"fire B1": "4"}).do("attacks", "BF1 attack RF1").do("defence", "B1 pd RF1")
    assert battle.end_turn().notices() == [("Blue", "BF1 attack RF1", "RF1 was gone by then. The attack lapsed.")]


@pytest.mark.rule("ATK-1", "SEQ-12")
def test_an_attack_that_losses_put_out_of_range():
    battle = Skirmish(ship("B1", (0, 0), "pds"), group("RF1", (0, 4), 2), dice={"fire B1": "4"})
    battle.do("attacks", "RF1 attack B1").do("defence", "B1 pd RF1").end_turn()
    assert battle.notices() == [("Red", "RF1 attack B1", "Too few were left to reach B1. The attack lapsed.")]


@pytest.mark.rule("ATK-9")
def test_an_attack_that_a_dogfight_prevents():
    battle = Skirmish(ship("B1", (0, 0), "fcs"), group("BF1", (0, 0)), group("RF1", (0, 0)))
    battle.do("attacks", "BF1 dogfight RF1", "RF1 attack B1 close fcs")
    assert battle.notices() == [("Red", "RF1 attack B1 close fcs", "BF1 held all of it in a dogfight instead.")]


@pytest.mark.rule("ATK-9")
def test_an_escorts_dogfight_with_an_attacker_of_its_charge():
    battle = Skirmish(ship("B1", (0, 0)), group("BF1", (0, 0), escorts="B1"), group("RF1", (0, 0)))
    ((side, line, reason),) = battle.do("attacks", "BF1 dogfight RF1", "RF1 attack B1").notices()
    assert (side, line, "only by intercepting" in reason) == ("Blue", "BF1 dogfight RF1", True)


@pytest.mark.rule("INT-1")
def test_an_interception_with_nothing_left_to_stop(raid):
    battle = raid(6, 6, group("BF2", (0, 0), escorts="B1"))
    battle.do("intercepts", "BF1 intercept pursue", "BF2 intercept drive-off").reach("defence")
    ((side, line, reason),) = battle.notices()
    assert (side, line, "nothing to intercept" in reason) == ("Blue", "BF2 intercept RF1 drive-off", True)


@pytest.mark.rule("ATK-9")
@pytest.mark.other_dice_show_1
def test_a_furball_target_that_is_shot_down_first():
    units = ship("B1", (0, 3), "pds"), group("BF1", (0, 0)), group("RF1", (0, 0), 1), group("RF2", (0, 0))
    battle = Skirmish(*units, dice={"fire B1": "4"}).do("attacks", "RF1 dogfight BF1", "RF2 dogfight BF1")
    battle.do("furballs", "BF1 dogfight RF1").do("defence", "B1 pd RF1").end_turn()
    assert [notice[:2] for notice in battle.notices()] == [("Blue", "BF1 dogfight RF1")]


@pytest.mark.rule("MOV-7")
@pytest.mark.other_dice_show_1
def test_a_landing_that_another_group_takes_the_place_of():
    battle = Skirmish(ship("B1", (0, 0), "hangar"), group("BF1", (0, 2)), group("BF2", (0, 2)))
    battle.fly("BF1 land B1", "BF2 land B1")
    assert battle.notices() == [("Blue", "BF2 land B1", "It flew to B1, but the carrier has no free hangar.")]


@pytest.mark.rule("MOV-5")
@pytest.mark.other_dice_show_1
def test_a_mission_whose_target_lands_first():
    battle = Skirmish(ship("B1", (0, 0), "hangar"), group("BF1", (0, 2)), group("RF1", (0, 9)))
    battle.fly("BF1 land B1", "RF1 close BF1")
    assert battle.notices() == [("Red", "RF1 close BF1", "BF1 was gone by then, so it slowed down.")]


def test_a_regrowth_for_which_an_earlier_one_left_no_biomass():
    battle = Skirmish(organism("B1", (0, 0), "2 cortex"), dice={"repair B1": "4"})
    for cortex in battle["B1"].named("cortex"):
        cortex.knock_out()
    battle["B1"].consumed = 98
    battle.do("repairs", "B1 repair cortex-a", "B1 repair cortex-b")
    assert (battle.lost("B1"), [line for _, line, _ in battle.notices()]) == (
        ["cortex-b"],
        ["B1 repair cortex-b with 1"],
    )


@pytest.mark.rule("INT-3", "SEQ-9")
@pytest.mark.other_dice_show_1
def test_what_the_report_already_tells_as_an_outcome_earns_none(raid):
    battle = raid(3, 6).do("intercepts", "BF1 intercept pursue").do("defence", "B1 pd RF1").end_turn()
    assert battle.notices() == []


@pytest.mark.rule("INT-7")
@pytest.mark.other_dice_show_1
def test_a_parts_decisions_name_the_group_that_it_was_split_from(raid):
    battle = raid().do("intercepts", "BF1 intercept drive-off").reach("retaliation")
    assert [(each.unit, each.split_from) for each in GAME.rules.decisions(battle.state)] == [("RF1b", "RF1")]
