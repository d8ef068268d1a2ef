import pytest

from bot.games.fullthrust.events import Destroyed, FellShort
from tests.games.fullthrust.skirmish import Skirmish, group, ship


def carrier(groups=1, *others, velocity=0, **settings):
    deck = ship("B1", (0, 0), f"{groups} hangar", course=3, velocity=velocity, hull=8, fighters=["standard"] * groups)
    return Skirmish(deck, *others, **settings)


def aboard(battle):
    return [group.tag for group in battle.table.aboard(battle["B1"])]


def obstacles(battle):
    return [each.obstacle for each in battle.told(FellShort)]


@pytest.mark.rule("MOV-2")
@pytest.mark.parametrize(("options", "at", "velocity"), [({}, (0, 0), 7), ({"launch_distance": 3}, (3, 0), 10)])
def test_a_launched_group_takes_the_carriers_velocity_plus_its_throw(options, at, velocity):
    fighters = carrier(velocity=7, options=options).do("orders", "B1 launch BF1")["BF1"]
    assert (fighters.at, fighters.velocity) == (at, velocity)


@pytest.mark.rule("MOV-7")
def test_every_working_hangar_may_launch_at_once():
    assert aboard(carrier(4).do("orders", "B1 launch")) == []


@pytest.mark.rule("MOV-7")
@pytest.mark.parametrize(
    ("lines", "way_out"),
    [(("B1 launch BF1", "B1 +1"), "B1 launch none"), (("B1 P1", "B1 launch BF1"), "B1 -")],
)
def test_an_order_that_both_launches_and_thrusts_is_refused(lines, way_out):
    battle = carrier(velocity=4)
    assert f"must hold course and speed to launch fighters. Write {way_out} first" in battle.refusal("orders", *lines)
    assert battle.draft("orders", lines[0], way_out, lines[1])


def test_only_a_group_that_is_aboard_can_launch():
    battle = carrier(2).do("orders", "B1 launch BF1")
    assert "it is not aboard. Ready to launch: BF2" in battle.refusal("orders", "B1 launch BF1")
    assert "still in its hangar" in battle.refusal("missions", "BF2 stay")


@pytest.mark.rule("MOV-7")
@pytest.mark.parametrize(("start", "status"), [(15, "aboard"), (15.01, "flying")])
@pytest.mark.other_dice_show_1
def test_a_group_lands_on_any_friendly_carrier_that_it_gets_within_three_of(start, status):
    battle = Skirmish(ship("B1", (0, 0), "hangar"), group("BF1", (start, 0))).fly("BF1 land B1")
    assert battle["BF1"].status == status


@pytest.mark.rule("MOV-7")
@pytest.mark.parametrize(("velocity", "order", "obstacle"), [(13, "-", "velocity"), (4, "+1", "thrust")])
@pytest.mark.other_dice_show_1
def test_landing_needs_a_matched_velocity_and_a_coasting_carrier(velocity, order, obstacle):
    battle = Skirmish(ship("B1", (0, 0), "hangar", velocity=velocity), group("BF1", (0, 5)))
    battle.do("orders", f"B1 {order}").fly("BF1 land B1")
    assert (aboard(battle), obstacles(battle)) == ([], [obstacle])
    assert aboard(battle.fly()) == ["BF1"]


@pytest.mark.rule("MOV-7")
def test_landing_needs_a_free_hangar():
    battle = carrier(1, ship("B2", (1, 0)), group("BF2", (0, 0)))
    assert "has no working hangar" in battle.refusal("missions", "BF2 land B2")
    assert obstacles(battle.fly("BF2 land B1")) == ["hangar"]


@pytest.mark.rule("MOV-7")
@pytest.mark.other_dice_show_1
def test_a_carrier_recovers_half_its_hangars_a_turn_rounded_up():
    battle = carrier(3).do("orders", "B1 launch").fly("BF1 land", "BF2 land", "BF3 land")
    assert (aboard(battle), obstacles(battle)) == (["BF1", "BF2"], ["rate"])
    assert aboard(battle.fly()) == ["BF1", "BF2", "BF3"]


@pytest.mark.rule("MOV-7")
@pytest.mark.parametrize(("face", "turn"), [("6", 2), ("5", 3), ("2", 3)])
def test_rearming_takes_one_turn_on_a_six_and_otherwise_two(face, turn):
    battle = carrier(dice={"re-arm BF1": face}).do("orders", "B1 launch").fly("BF1 land").end_turn()
    if turn == 3:
        assert "re-arming until turn 3" in battle.refusal("orders", "B1 launch BF1")
        battle.end_turn()
    assert battle.do("orders", "B1 launch BF1").fly()["BF1"].status == "flying"


@pytest.mark.rule("MOV-7")
def test_a_group_that_rolls_a_one_never_launches_again():
    battle = carrier(dice={"re-arm BF1": "1"}).do("orders", "B1 launch").fly("BF1 land")
    assert "cannot be re-armed" in battle.end_turn().end_turn().end_turn().refusal("orders", "B1 launch BF1")


def test_launching_all_leaves_a_rearming_group_behind():
    battle = carrier(2, dice={"re-arm BF1": "3"}).do("orders", "B1 launch BF1").fly("BF1 land")
    assert aboard(battle.do("orders", "B1 launch")) == ["BF1"]


def shelled(groups, faces, *hangars):
    dice = {"fire R1": faces} | {f"threshold B1 hangar-{letter}": "6" for letter in hangars}
    return carrier(groups, ship("R1", (0, -5), "fcs", "beam4"), ship("B2", (0, 900)), dice=dice)


@pytest.mark.other_dice_show_1
def test_a_lost_hangar_kills_the_fighters_inside():
    battle = shelled(2, "4 4", "b").do("activation", "R1 fire B1")
    assert (aboard(battle), battle.told(Destroyed)) == (["BF1"], [Destroyed("BF2", "Blue", aboard=True)])


@pytest.mark.other_dice_show_1
def test_a_lost_carrier_takes_only_the_fighters_aboard():
    battle = shelled(2, "6 6 6 6").do("orders", "B1 launch BF1").do("activation", "R1 fire B1")
    assert [battle[tag].status for tag in ("B1", "BF1", "BF2")] == ["destroyed", "flying", "destroyed"]


@pytest.mark.other_dice_show_1
def test_t7_a_carrier_that_loses_two_of_six_bays_takes_back_four_groups():
    battle = shelled(6, "4 4", "a", "d").do("orders", "B1 launch").do("activation", "R1 fire B1")
    battle.fly(*(f"BF{number} land" for number in range(1, 7))).fly().fly().fly()
    assert sum(battle[tag].strength for tag in aboard(battle)) == 24
    assert len(battle.table.flying_groups("Blue")) == 2
