import pytest

from bot.games.fullthrust.events import Intercepted, Lapsed
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship

PURSUE, DRIVE_OFF = "BF1 intercept RF1 pursue", "BF1 intercept RF1 drive-off"


def splits(battle):
    return [(each.escort, each.stopped, each.attacking) for each in battle.told(Intercepted)]


@pytest.mark.rule("INT-1")
def test_only_a_close_attack_on_its_own_charge_can_be_intercepted():
    battle = Skirmish(
        ship("B1", (0, 0)),
        ship("B2", (0, 0)),
        group("BF1", (0, 0), escorts="B1"),
        group("BF2", (0, 0)),
        *(group(f"RF{number}", (x, 0)) for number, x in ((1, 0), (2, 1), (3, 0))),
    )
    battle.do("attacks", "RF1 attack B1", "RF2 attack B1", "RF3 attack B2")
    assert battle.asked("intercepts") == ["BF1"]
    assert "aimed at its charge, B1: RF1" in battle.refusal("intercepts", "BF1 intercept RF2 pursue")
    assert "aimed at its charge, B1: RF1" in battle.refusal("intercepts", "BF1 intercept RF3 pursue")
    assert "is not escorting" in battle.refusal("intercepts", "BF2 intercept RF1 pursue")


@pytest.mark.rule("INT-1")
@pytest.mark.parametrize(("escorts", "free"), [(3, True), (2, False)])
def test_an_attempt_to_dogfight_its_charge_can_be_intercepted(escorts, free):
    battle = Skirmish(group("BF1", (0, 0), escorts, escorts="BF2"), group("BF2", (0, 0)), group("RF1", (0, 0)))
    battle.do("attacks", "RF1 dogfight BF2").do("intercepts", PURSUE).reach("defence")
    assert (battle["BF2"].dogfight is None) == free


@pytest.mark.rule("INT-1")
def test_an_escort_makes_one_interception():
    units = ship("B1", (0, 0)), group("BF1", (0, 0), escorts="B1"), group("RF1", (0, 0), 2), group("RF2", (0, 0), 3)
    battle = Skirmish(*units).do("attacks", "RF1 attack B1", "RF2 attack B1")
    draft = battle.draft("intercepts", PURSUE, "BF1 intercept drive-off")
    assert [str(order) for order in draft] == ["BF1 intercept RF2 drive-off"]  # unnamed, it takes the strongest


@pytest.mark.rule("INT-1")
def test_several_resolve_in_the_defenders_order_against_what_is_left(raid):
    battle = raid(2, 6, group("BF2", (0, 0), 1, escorts="B1"))
    battle.do("intercepts", "BF2 intercept RF1 pursue", PURSUE).do("responses", "RF1 continue")
    assert battle.asked("responses") == ["RF1"]
    assert splits(battle.do("responses", "RF1 continue")) == [("BF2", 2, 4), ("BF1", 4, 0)]


@pytest.mark.rule("INT-1")
def test_an_interception_lapses_when_nothing_is_left(raid):
    battle = raid(3, 6, group("BF2", (0, 0), escorts="B1")).do("intercepts", PURSUE, "BF2 intercept RF1 pursue")
    battle.do("responses")
    assert (battle.told(Lapsed), battle["BF2"].charge) == ([Lapsed("BF2", "RF1")], "B1")
    assert battle.view("Blue").sealed.stances == {}


@pytest.mark.rule("INT-1", "DEF-11")
@pytest.mark.other_dice_show_1
def test_an_escort_that_gives_up_its_close_attack_to_intercept_is_not_itself_intercepted():
    ships = ship("B1", (0, 0)), ship("R1", (0, 0))
    groups = group("BF1", (0, 0), 1, escorts="B1"), group("RF1", (0, 0)), group("RF2", (0, 0), 3, escorts="R1")
    battle = Skirmish(*ships, *groups).do("attacks", "BF1 attack R1 close", "RF1 attack B1")
    battle.do("intercepts", DRIVE_OFF, "RF2 intercept BF1 pursue")
    assert battle.asked("responses") == ["RF1"]
    battle.reach("defence")
    assert (splits(battle), battle["BF1"].charge, battle["RF2"].charge) == ([("BF1", 1, 5)], "B1", "R1")


@pytest.mark.rule("INT-2")
@pytest.mark.other_dice_show_1
def test_the_stance_is_hidden_until_the_group_has_answered(raid):
    pursued, driven = (raid().do("intercepts", line) for line in (PURSUE, DRIVE_OFF))
    assert pursued.asked("responses") == ["RF1"]
    assert (pursued.view("Red"), pursued.logged_events) == (driven.view("Red"), driven.logged_events)
    shown = [battle.do("responses", "RF1 continue").told(Intercepted)[0] for battle in (pursued, driven)]
    assert [(each.stance, each.audience) for each in shown] == [("pursue", None), ("drive-off", None)]


@pytest.mark.rule("INT-2")
@pytest.mark.other_dice_show_1
def test_the_drive_off_dice_end_3a_and_dogfight_dice_wait_for_4a(raid):
    battle = raid().do("intercepts", DRIVE_OFF).do("retaliation", "RF1b fight").end_turn()
    steps = {(roll.identity.purpose, roll.identity.step) for roll in battle.dice.rolls}
    assert steps == {("initiative", "1B"), ("drive off", "3A"), ("fire", "4A")}


@pytest.mark.rule("INT-2")
@pytest.mark.parametrize("lines", [("RF1 fight BF2", "RF1 continue"), ("RF1 fight", "RF1 continue past BF1")])
def test_a_group_chooses_for_each_escort_and_a_line_that_names_one_comes_first(raid, lines):
    battle = raid(1, 6, group("BF2", (0, 0), 1, escorts="B1"))
    battle.do("intercepts", "BF1 intercept RF1 pursue to destroy", "BF2 intercept RF1 pursue")
    assert splits(battle.do("responses", *lines).do("responses", *lines)) == [("BF1", 2, 4), ("BF2", 4, 0)]


@pytest.mark.rule("INT-2")
def test_the_menu_names_the_escorts_only_when_there_are_several(raid):
    def offered(*lines):
        battle = raid(1, 6, group("BF2", (0, 0), escorts="B1")).do("intercepts", *lines)
        return [str(choice.order) for choice in GAME.orders.choices(battle.view("Red"), "responses", "RF1", [])]

    assert offered(PURSUE) == ["RF1 continue", "RF1 fight"]
    both = ["RF1 continue BF1", "RF1 fight BF1", "RF1 continue BF2", "RF1 fight BF2"]
    assert offered(PURSUE, "BF2 intercept RF1 pursue") == both


@pytest.mark.rule("INT-2")
def test_only_an_intercepted_group_answers(raid):
    battle = raid(2, 6, group("RF2", (9, 9))).do("intercepts", PURSUE)
    assert "has not been intercepted" in battle.refusal("responses", "RF2 fight")


@pytest.mark.rule("INT-3")
@pytest.mark.parametrize(("escorts", "blocked", "attacking"), [(1, 2, 4), (2, 4, 2), (3, 6, 0), (6, 6, 0)])
def test_pursuers_block_twice_their_number(raid, escorts, blocked, attacking):
    assert splits(raid(escorts).do("intercepts", PURSUE).do("responses")) == [("BF1", blocked, attacking)]


@pytest.mark.rule("INT-3")
@pytest.mark.other_dice_show_1
def test_the_blocked_fighters_dogfight_the_escort_which_leaves_its_charge(raid):
    battle = raid(dice={"fire RF1": "4 4 4? 4? 4? 4?"}).do("intercepts", PURSUE).end_turn()
    assert (battle.thrown("fire BF1"), battle.thrown("fire RF1b"), battle.damage("B1")) == (2, 4, (0, 2))
    assert battle["BF1"].charge is None


@pytest.mark.rule("INT-4")
@pytest.mark.parametrize(
    ("faces", "driven_off"),
    [("1 1", 2), ("2 3", 2), ("3 4", 3), ("5>5? 4", 4), ("6>3 1", 4), ("6>6>1 1", 6), ("6>6>5 5", 6)],
)
@pytest.mark.other_dice_show_1
def test_each_escort_drives_off_one_or_two_and_a_six_rolls_again(raid, faces, driven_off):
    battle = raid(dice={"drive off BF1": faces}).do("intercepts", DRIVE_OFF).end_turn()
    assert splits(battle) == [("BF1", driven_off, 6 - driven_off)]
    assert (battle.thrown("drive off BF1"), battle.thrown("fire RF1")) == (2, 6 - driven_off)


@pytest.mark.rule("INT-5")
@pytest.mark.other_dice_show_1
def test_driven_off_fighters_need_not_dogfight(raid):
    battle = raid().do("intercepts", DRIVE_OFF)
    assert battle.asked("retaliation") == ["RF1b"]
    battle.do("retaliation", "RF1b hold").end_turn()
    assert (battle.thrown("fire RF1b"), battle.thrown("fire BF1"), battle["BF1"].charge) == (0, 0, "B1")


@pytest.mark.rule("INT-5")
@pytest.mark.parametrize(("raiders", "part"), [(6, "RF1b"), (2, "RF1")])
@pytest.mark.other_dice_show_1
def test_if_they_do_both_sides_fire_and_it_ends_with_the_turn(raid, raiders, part):
    battle = raid(2, raiders).do("intercepts", DRIVE_OFF).do("retaliation", f"{part} dogfight BF1").end_turn()
    assert (battle.thrown(f"fire {part}"), battle.thrown("fire BF1"), battle["BF1"].charge) == (2, 2, "B1")
    assert (battle["BF1"].dogfight, battle["RF1"].dogfight) == (None, None)
    assert battle.do("missions", "RF1 to 9,0").asked("parting") == []


@pytest.mark.rule("INT-5")
@pytest.mark.other_dice_show_1
def test_they_may_dogfight_only_the_escort_that_drove_them_off(raid):
    battle = raid(2, 6, group("BF2", (0, 0))).do("intercepts", DRIVE_OFF)
    assert "only the escort that drove it off" in battle.refusal("retaliation", "RF1b dogfight BF2")
    assert "only the escort that drove it off" in battle.refusal("retaliation", "RF1b fight BF2")
    assert [str(order) for order in battle.draft("retaliation", "RF1b fight BF1")] == ["RF1b dogfight BF1"]
    assert "has not been driven off" in battle.refusal("retaliation", "RF1 fight")


@pytest.mark.rule("INT-6")
@pytest.mark.parametrize("line", [PURSUE, DRIVE_OFF])
@pytest.mark.other_dice_show_1
def test_a_group_that_fights_gives_up_its_attack_and_all_of_it_dogfights(raid, line):
    battle = raid(1, dice={"fire RF1": "1 1 1 1 1 4"}).do("intercepts", line).do("responses", "RF1 fight")
    assert GAME.rules.decisions(battle.state) == []
    battle.end_turn()
    assert (battle.thrown("drive off"), battle.damage("B1"), battle["BF1"].status) == (0, (0, 0), "destroyed")
