import pytest

from bot.games.fullthrust.events import DogfightJoined, Lapsed, LeftDogfight
from tests.games.fullthrust.skirmish import Skirmish, group, ship

pytestmark = pytest.mark.rule("ATK-9")


def strengths(battle, *tags):
    return [battle[tag].strength for tag in tags]


def locked(*others, **settings):
    """Turn 2, with BF1 and RF1 in a dogfight since turn 1."""
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (0, 9)), *others, **settings)
    return battle.fly("RF1 close BF1").do("attacks", "RF1 dogfight BF1").end_turn()


def test_g1_both_sides_roll_at_once():
    dice = {"fire BF1": "2 2 6>3 4 1", "fire RF1": "3 1 5 5"}
    battle = Skirmish(group("BF1", (0, 0), 5), group("RF1", (0, 0), 4), dice=dice)
    assert strengths(battle.do("attacks", "BF1 dogfight RF1").end_turn(), "BF1", "RF1") == [3, 1]


@pytest.mark.other_dice_show_1
def test_groups_that_challenge_each_other_fight_one_dogfight_whole():
    battle = Skirmish(group("BF1", (0, 0), 1), group("RF1", (0, 0)))
    battle.do("attacks", "BF1 dogfight RF1", "RF1 dogfight BF1").end_turn()
    assert len(battle.told(DogfightJoined)) == 1
    assert (battle.thrown("fire BF1"), battle.thrown("fire RF1")) == (1, 6)


@pytest.mark.other_dice_show_1
def test_contact_without_a_declaration_is_ranged_fire_in_turn_order():
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (0, 0)), dice={"fire BF1": "4 4"})
    assert battle.do("attacks", "BF1 attack RF1", "RF1 attack BF1").end_turn().thrown("fire RF1") == 4


@pytest.mark.parametrize(("challengers", "held", "attacking"), [(1, 2, 4), (2, 4, 2), (3, 6, 0)])
@pytest.mark.other_dice_show_1
def test_a_challenger_holds_at_most_twice_its_number_from_their_attack(challengers, held, attacking):
    battle = Skirmish(ship("B1", (0, 1)), group("BF1", (0, 0), challengers), group("RF1", (0, 0)))
    battle.script.load({"fire RF1": " ".join(["4"] * attacking)})
    battle.do("attacks", "BF1 dogfight RF1", "RF1 attack B1").end_turn()
    assert [strength for _, strength in battle.told(DogfightJoined)[0].groups] == [challengers, held]
    assert battle.damage("B1") == (0, attacking)


@pytest.mark.other_dice_show_1
def test_a_group_with_no_attack_of_its_own_fights_whole():
    battle = Skirmish(group("BF1", (0, 0), 1), group("RF1", (0, 0))).do("attacks", "BF1 dogfight RF1").end_turn()
    assert battle.thrown("fire RF1") == 6


@pytest.mark.other_dice_show_1
def test_a_dogfight_lasts_and_those_who_stay_stop_dead():
    battle = locked(ship("B1", (0, 1)))
    assert battle["RF1"].velocity == 9
    battle.fly()
    assert (battle["RF1"].at, battle["RF1"].velocity) == ((0, 0), 0)
    assert "is in a dogfight" in battle.refusal("attacks", "RF1 attack B1")
    assert battle.end_turn().thrown("fire RF1") == 12


@pytest.mark.other_dice_show_1
def test_a_group_that_stays_fires_once_at_a_leaver_unanswered_as_its_fire_for_the_turn():
    battle = locked(ship("R1", (1, 0)))
    battle.script.load({"fire BF1": "4 5"})
    battle.do("missions", "RF1 to 0,3").do("parting", "BF1 attack RF1")
    assert battle.told(LeftDogfight) == [LeftDogfight("RF1")]
    assert (battle["RF1"].strength, battle["RF1"].at, battle.thrown("fire RF1")) == (4, (0, 3), 6)
    assert "already fired" in battle.refusal("attacks", "BF1 attack R1")


@pytest.mark.other_dice_show_1
def test_a_stayer_that_holds_its_parting_shot_may_attack_as_usual():
    battle = locked(ship("R1", (1, 0))).do("missions", "RF1 to 0,3").do("parting", "BF1 hold")
    assert battle.asked("attacks") == ["BF1", "RF1"]


@pytest.mark.other_dice_show_1
def test_if_both_leave_nobody_fires():
    battle = locked().do("missions", "BF1 to 5,0", "RF1 to -5,0")
    assert battle.asked("parting") == []
    assert "only at a group leaving" in battle.refusal("parting", "BF1 attack RF1")


@pytest.mark.other_dice_show_1
def test_the_winner_is_free_and_takes_up_its_old_mission():
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (0, 12), 1), dice={"fire BF1": "4"})
    battle.fly("BF1 to 0,30").do("attacks", "RF1 dogfight BF1").end_turn()
    assert battle.fly()["BF1"].at == (0, 30)


@pytest.mark.other_dice_show_1
def test_fighters_outside_cannot_attack_into_a_dogfight():
    assert "can't fire into a dogfight" in locked(group("BF2", (2, 0))).refusal("attacks", "BF2 attack RF1")


INTO_A_DOGFIGHT = [("defence", "B1 pd RF1"), ("defence", "BF2 pd RF1"), ("activation", "B1 fire RF1")]


def overlooked(strength, **options):
    guards = ship("B1", (0, -2), "pds", "fcs", "beam1"), group("BF2", (0, -2), escorts="B1")
    rivals, dice = (group("BF1", (0, 0)), group("RF1", (0, 0), strength)), {"fire B1": "5?", "fire BF2": "5?"}
    return Skirmish(*guards, *rivals, dice=dice, options=options).do("attacks", "BF1 dogfight RF1")


@pytest.mark.rule("DEF-3", "DEF-11", "DEF-13")
@pytest.mark.parametrize(("stage", "line"), INTO_A_DOGFIGHT)
@pytest.mark.other_dice_show_1
def test_ships_and_point_defence_fire_at_a_group_whatever_it_is_doing(stage, line):
    battle = overlooked(6).do(stage, line).end_turn()
    assert (battle["BF1"].strength, battle["RF1"].strength, battle.thrown("fire RF1")) == (6, 5, 5)


@pytest.mark.parametrize(("stage", "line"), INTO_A_DOGFIGHT)
@pytest.mark.other_dice_show_1
def test_a_dogfight_ends_when_fire_from_outside_kills_one_side(stage, line):
    battle = overlooked(1).do(stage, line)
    assert (battle["BF1"].dogfight, battle.end_turn().thrown("fire BF1")) == (None, 0)


@pytest.mark.parametrize(("stage", "line"), INTO_A_DOGFIGHT)
def test_an_option_restores_the_ban(stage, line):
    battle = overlooked(6, sheltered_dogfights=True)
    assert {"B1", "BF2"}.isdisjoint(battle.asked(stage))
    assert "nothing outside may fire into one" in battle.refusal(stage, line)


@pytest.mark.other_dice_show_1
def test_fire_declared_at_a_group_lapses_when_it_is_drawn_into_a_dogfight():
    battle = Skirmish(group("BF1", (0, 0)), group("BF2", (2, 0)), group("RF1", (0, 0)))
    battle.do("attacks", "BF1 dogfight RF1", "BF2 attack RF1").end_turn()
    assert (battle.told(Lapsed), battle.thrown("fire BF2")) == ([Lapsed("BF2", "RF1")], 0)


@pytest.mark.parametrize(("line", "left"), [("RF1 dogfight BF2", [6, 3]), ("RF1 dogfight BF1 BF2", [4, 5])])
@pytest.mark.other_dice_show_1
def test_in_a_furball_a_group_fires_once_at_one_foe_or_shares_its_kills(line, left):
    battle = locked(group("BF2", (0, 0)))
    battle.script.load({"fire RF1": "4 4 4", "fire BF1": "4", "fire BF2": "4"})
    assert battle.do("attacks", "BF2 dogfight RF1").asked("furballs") == ["RF1"]
    battle.do("furballs", line).do("activation", "BF2 fire")
    assert (strengths(battle, "BF1", "BF2", "RF1"), battle.table.stage) == ([*left, 4], "repairs")


@pytest.mark.other_dice_show_1
def test_a_furball_target_must_be_in_the_furball():
    battle = locked(group("BF2", (0, 0)), group("BF3", (0, 0))).do("attacks", "BF2 dogfight RF1")
    assert "enemies in its furball: BF1, BF2" in battle.refusal("furballs", "RF1 dogfight BF3")


@pytest.mark.other_dice_show_1
def test_a_parting_shot_is_the_groups_only_fire_in_a_furball_that_goes_on():
    battle = locked(group("BF2", (0, 0))).do("attacks", "BF2 dogfight RF1").end_turn()
    before = battle.thrown("fire RF1"), battle.thrown("fire BF1")
    battle.do("missions", "BF2 to 9,0").do("parting", "RF1 attack BF2").end_turn()
    assert (battle.thrown("fire RF1"), battle.thrown("fire BF1")) == (before[0] + 6, before[1] + 6)


def test_one_challenger_cannot_pull_a_whole_escort_off_its_charge():
    battle = Skirmish(
        ship("R1", (0, 0)), group("RF1", (0, 0), escorts="R1"), group("BF1", (0, 0), 1), group("BF2", (0, 0))
    )
    battle.do("attacks", "BF1 dogfight RF1", "BF2 attack R1")
    assert battle.told(DogfightJoined)[0].groups == (("BF1", 1), ("RF1b", 2))
    assert battle.asked("intercepts") == ["RF1"]
