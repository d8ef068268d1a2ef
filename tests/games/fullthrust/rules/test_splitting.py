import pytest

from bot.games.fullthrust.events import Lapsed, Reunited
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship

pytestmark = pytest.mark.rule("INT-7")
PURSUE, DRIVE_OFF = "BF1 intercept RF1 pursue", "BF1 intercept RF1 drive-off"


@pytest.mark.other_dice_show_1
def test_each_part_takes_its_own_losses_and_they_are_one_group_in_5b(raid):
    battle = raid(1, dice={"fire B1": "3", "fire BF1": "4"}).do("intercepts", PURSUE).do("defence", "B1 pd RF1")
    battle.reach("repairs")
    assert (battle["RF1"].strength, battle["RF1b"].strength) == (3, 1)
    assert battle.thrown("fire RF1") == 3
    battle.end_turn()
    assert (battle["RF1"].strength, battle.table.find("RF1b")) == (4, None)
    assert [each.step for each in battle.logged_events if isinstance(each.event, Reunited)] == ["5B"]


def test_whoever_commands_a_group_commands_its_part(raid):
    battle = raid().do("intercepts", PURSUE).do("responses")
    assert "RF1" in GAME.display.unit(battle.view(), "rf1b").belongs_to


def covered(escorts):
    groups = group("BF1", (0, 0), escorts, escorts="B1"), group("BF2", (1, 0)), group("RF1", (0, 0))
    battle = Skirmish(ship("B1", (0, 0)), *groups, dice={"fire BF2": "4? 4? 4? 4? 4? 4?"})
    return battle.do("attacks", "RF1 attack B1", "BF2 attack RF1").do("intercepts", DRIVE_OFF).end_turn()


@pytest.mark.other_dice_show_1
def test_fire_declared_at_the_group_hits_the_part_that_continues():
    battle = covered(2)
    assert (battle["RF1"].status, battle["RF1"].strength) == ("flying", 2)


@pytest.mark.other_dice_show_1
def test_or_lapses_if_there_is_none():
    battle = covered(6)
    assert (battle.told(Lapsed), battle["RF1"].strength) == ([Lapsed("BF2", "RF1")], 6)


@pytest.mark.parametrize(("dice", "fighting"), [({}, True), ({"fire BF1": "6"}, False), ({"fire RF1b": "4"}, False)])
@pytest.mark.other_dice_show_1
def test_the_reunited_group_is_in_a_dogfight_if_its_blocked_part_still_is(raid, dice, fighting):
    battle = raid(1, dice=dice).do("intercepts", PURSUE).end_turn()
    assert (battle["RF1"].dogfight is not None) == fighting
    assert battle["RF1"].dogfight == battle["BF1"].dogfight


@pytest.mark.other_dice_show_1
def test_parts_blocked_by_two_escorts_reunite_in_one_furball(raid):
    battle = raid(1, 6, group("BF2", (0, 0), 1, escorts="B1")).do("intercepts", PURSUE, "BF2 intercept RF1 pursue")
    battle.end_turn()
    assert battle["RF1"].strength == 6
    assert battle["RF1"].dogfight == battle["BF1"].dogfight == battle["BF2"].dogfight is not None


@pytest.mark.other_dice_show_1
def test_the_whole_group_spends_one_factor(raid):
    battle = raid(options={"attack_factors": 3}).do("intercepts", PURSUE).end_turn()
    assert (battle.thrown("fire RF1"), battle.thrown("fire RF1b"), battle["RF1"].factors) == (2, 4, 2)


@pytest.mark.other_dice_show_1
def test_an_escort_that_lives_on_only_in_its_part_forgets_a_charge_lost_meanwhile():
    ships = ship("B1", (0, 0), hull=1), ship("R1", (0, -2), "pds", "fcs", "beam1")
    dice = {"fire R1": "6>6", "fire BF1b": "4"}
    battle = Skirmish(*ships, group("BF1", (0, 0), escorts="B1"), group("RF1", (0, 0), 1), dice=dice)
    battle.do("attacks", "BF1 attack R1", "RF1 dogfight BF1").do("defence", "R1 pd BF1")
    battle.do("activation", "BF1b fire").do("activation", "R1 fire B1").end_turn()
    assert (battle["BF1"].strength, battle["BF1"].charge) == (2, None)
