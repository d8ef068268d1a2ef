import math

import pytest

from bot.core.viewers import only
from bot.games.fullthrust.events import FellShort, Flew
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship


def near(x, y):
    return pytest.approx((x, y), abs=0.001)


@pytest.mark.rule("MOV-1")
@pytest.mark.parametrize(("kind", "thrust"), [("standard", 12), ("fast", 18)])
def test_a_group_adds_its_thrust_to_a_velocity_that_carries_over(kind, thrust):
    battle = Skirmish(group("BF1", (0, 0), type=kind)).fly("BF1 to 0,500")
    assert (battle["BF1"].at, battle["BF1"].velocity) == (near(0, thrust), thrust)
    battle.fly()
    assert (battle["BF1"].at, battle["BF1"].velocity) == (near(0, 3 * thrust), 2 * thrust)


@pytest.mark.rule("MOV-4")
@pytest.mark.parametrize(
    ("goal", "end", "velocity"),
    [("0,-100", (0, -32), 32), ("9,12", (9, 12), 15), ("-3,0", (-8, 0), 8)],
)
def test_a_flight_is_any_straight_line_within_thrust_of_the_velocity(goal, end, velocity):
    fighters = Skirmish(group("BF1", (0, 0), velocity=20)).fly(f"BF1 to {goal}")["BF1"]
    assert (fighters.at, fighters.velocity) == (near(*end), velocity)


@pytest.mark.rule("MOV-4")
@pytest.mark.parametrize(("velocity", "flown"), [(5, 0), (12, 0), (20, 8)])
def test_a_group_told_to_stay_slows_as_fast_as_it_can(velocity, flown):
    fighters = Skirmish(group("BF1", (0, 0), velocity=velocity)).fly("BF1 stay")["BF1"]
    assert (math.hypot(*fighters.at), fighters.velocity) == (pytest.approx(flown), flown)


@pytest.mark.rule("MOV-5")
@pytest.mark.parametrize(
    ("start", "velocity", "mission", "gap"),
    [
        (10, 0, "close R1", 0),
        (20, 0, "close R1", 8),
        (10, 0, "standoff R1 3", 3),
        (1, 0, "standoff R1 3", 3),
        (0, 0, "standoff R1 3", 3),
        (10, 22, "standoff R1 3", 3),  # it must fly 10, so it swerves
        (2, 22, "standoff R1 3", 8),  # it must overshoot
    ],
)
def test_the_bot_flies_to_the_legal_point_that_best_meets_the_mission(start, velocity, mission, gap):
    battle = Skirmish(group("BF1", (start, 0), velocity=velocity), ship("R1", (0, 0))).fly(f"BF1 {mission}")
    assert math.hypot(*battle["BF1"].at) == pytest.approx(gap, abs=0.001)


@pytest.mark.rule("MOV-5")
def test_a_shortfall_is_shown_before_it_is_sealed_and_told_only_to_its_side():
    battle = Skirmish(group("BF1", (20, 0)), ship("R1", (0, 0)))
    assert "ends 8.0 mu short" in battle.described("missions", "BF1 close R1")
    assert battle.fly("BF1 close R1").told(FellShort) == [FellShort("BF1", "close", 8, None, audience=only("Blue"))]


@pytest.mark.rule("MOV-5")
def test_a_mission_stands_until_it_is_changed():
    battle = Skirmish(group("BF1", (0, 0)), ship("R1", (0, 0), velocity=5)).fly("BF1 close R1").fly()
    assert battle["BF1"].at == near(0, 10)
    assert battle.fly("BF1 stay").fly()["BF1"].at == near(0, 10)


@pytest.mark.rule("MOV-6")
def test_missions_are_sealed():
    battle = Skirmish(group("BF1", (0, 0))).fly("BF1 to 0,777")
    assert [list(battle.view(side).sealed.missions) for side in ("Blue", "Red", None)] == [["BF1"], [], []]
    assert "777" not in battle.view("Red").table.model_dump_json()


@pytest.mark.rule("MOV-6")
def test_a_group_that_follows_a_group_flies_after_it():
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (0, 5))).fly("BF1 close RF1", "RF1 to 5,5")
    assert battle["BF1"].at == near(5, 5)


@pytest.mark.rule("MOV-6")
@pytest.mark.parametrize(("red", "order", "meeting"), [("1", ["RF1", "BF1"], 8), ("6", ["BF1", "RF1"], 12)])
def test_of_two_followers_the_initiative_losers_flies_first(red, order, meeting):
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (20, 0)), dice={"initiative Red": red})
    battle.fly("BF1 close RF1", "RF1 close BF1")
    assert [each.group for each in battle.told(Flew)] == order
    assert battle["BF1"].at == battle["RF1"].at == near(meeting, 0)


@pytest.mark.rule("MOV-6")
def test_missions_are_given_after_ships_move_and_to_groups_just_launched():
    battle = Skirmish(ship("B1", (0, 0), "hangar", velocity=4, fighters=["standard"])).do("orders", "B1 launch")
    assert (battle.asked("missions"), battle["B1"].at) == (["BF1"], (0, 4))
    assert battle.fly("BF1 to 100,0")["BF1"].at == near(16, 0)


@pytest.mark.rule("MOV-8")
@pytest.mark.parametrize(("kind", "move"), [("standard", 24), ("fast", 36)])
def test_fixed_movement_has_no_velocity(kind, move):
    battle = Skirmish(group("BF1", (0, 0), type=kind), options={"fighter_movement": "fixed"})
    assert battle.fly("BF1 to 0,500").fly()["BF1"].at == near(0, 2 * move)
    assert battle.fly("BF1 stay")["BF1"].at == near(0, 2 * move)
    assert {each.step for each in battle.logged_events if isinstance(each.event, Flew)} == {"2C"}


@pytest.mark.rule("MOV-8")
def test_with_fixed_movement_there_is_no_velocity_to_match():
    units = ship("B1", (0, 0), velocity=20), group("BF1", (0, 0), escorts="B1")
    assert Skirmish(*units, options={"fighter_movement": "fixed"}).fly()["BF1"].charge == "B1"


def test_a_mission_to_a_point_off_the_table_is_refused():
    battle = Skirmish(ship("B1", (5, 5), "hangar", fighters=["fast"]), ship("R1", (40, 40)), table=[50, 50])
    assert "runs from 0,0 to 50,50" in battle.do("orders", "B1 launch").refusal("missions", "BF1 to 60,5")


@pytest.mark.parametrize("stage", ["missions", "parting"])
@pytest.mark.other_dice_show_1
def test_a_preview_flies_the_missions_that_will_be_flown(stage):
    groups = group("BF1", (0, 0)), group("BF2", (9, 0)), group("BF3", (0, 0)), group("RF1", (0, 0))
    battle = Skirmish(*groups).do("attacks", "BF1 dogfight RF1", "BF3 dogfight RF1").end_turn()
    battle.state.sealed["Blue"].missions["BF3"] = battle.read("BF3 to 0,-5").mission  # from before its dogfight
    lines = ("BF1 to 0,5", "BF2 to 9,5")
    orders = battle.draft("missions", *lines)
    if stage == "parting":
        battle.do("missions", *lines)
    table = GAME.orders.preview(battle.view("Blue"), "attacks", orders if stage == "missions" else []).table
    assert [table[tag].at for tag in ("BF1", "BF2", "BF3")] == [near(0, 5), near(9, 5), near(0, 0)]


@pytest.mark.rule("MOV-5")
def test_a_group_that_cannot_slow_enough_is_said_to_overshoot():
    battle = Skirmish(group("BF1", (2, 0), velocity=20), ship("R1", (0, 0)))
    assert "overshoots by 6.0 mu" in battle.described("missions", "BF1 close R1")


@pytest.mark.rule("MOV-7")
def test_the_menu_offers_no_escort_for_an_escort():
    wings = group("BF1", (0, 0), escorts="BF2"), group("BF2", (0, 0)), group("BF3", (0, 0))
    battle = Skirmish(ship("B1", (0, 0)), *wings).fly().end_turn()
    assert [line for line in battle.offered("missions", "BF3") if "escort BF" in line] == ["BF3 escort BF2"]
    assert [line for line in battle.offered("missions", "BF2") if "escort" in line] == []
