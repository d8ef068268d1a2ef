import pytest

from bot.games.fullthrust.events import Withdrew
from tests.games.fullthrust.skirmish import GAME, Skirmish, ship


def lone(course=12, velocity=10, thrust=6):
    return Skirmish(ship("B1", (0, 0), course=course, velocity=velocity, thrust=thrust))


def moved(order, **start):
    return lone(**start).do("orders", f"B1 {order}")["B1"]


def near(x, y):
    return pytest.approx((x, y), abs=0.001)


def test_m1_the_lesser_half_of_a_turn_comes_first():
    after = moved("P3", course=3, velocity=10)
    assert (after.at, after.course, after.velocity) == (near(4.330, 7.500), 12, 10)


def test_m2_one_point_is_turned_halfway_and_the_short_leg_is_first():
    after = moved("S1+5", course=7, velocity=6)
    assert (after.at, after.course, after.velocity) == (near(-7.696, -7.330), 8, 11)


def test_m3_thrust_six_turns_three_points():
    assert (moved("P3", course=10).course, moved("S3", course=10).course) == (7, 1)
    assert "can't turn 4 points: thrust 6 allows 3" in lone(course=10).refusal("orders", "B1 P4")


def test_m4_what_thrust_four_can_do():
    velocities = [moved(order, thrust=4).velocity for order in ("+4", "-4", "P2+2", "S2-2", "P1+3")]
    assert velocities == [14, 6, 12, 8, 13]
    assert "thrust 4 allows 2" in lone(thrust=4).refusal("orders", "B1 P3")
    assert "needs 5 thrust, has 4" in lone(thrust=4).refusal("orders", "B1 P2+3")


@pytest.mark.parametrize("order", ["P2,+4", "8P2+4:12"])
def test_m5_short_and_long_forms(order):
    after = moved(order, velocity=8)
    assert (after.course, after.velocity) == (10, 12)


def test_m6_a_turn_with_thrust():
    after = moved("S2+4", course=7, velocity=14)
    assert (after.course, after.velocity) == (9, 18)


def test_m7_an_even_turn_is_split_evenly():
    after = moved("P2+2", thrust=4, velocity=6)
    assert (after.at, after.velocity) == (near(-5.464, 5.464), 8)


@pytest.mark.parametrize(("velocity", "order", "after"), [(4, "+2,S1", 6), (6, "P2", 6), (12, "-", 12)])
def test_m8_velocity_carries_over(velocity, order, after):
    assert moved(order, velocity=velocity).velocity == after


@pytest.mark.rule("SEQ-5")
def test_a_ship_moves_as_written_and_with_no_order_holds_on():
    battle = lone(course=3, velocity=4).do("orders", "B1 +2")
    assert battle["B1"].at == near(6, 0)
    after = battle.do("orders")["B1"]
    assert (after.at, after.course, after.velocity) == (near(12, 0), 3, 6)


@pytest.mark.parametrize(("thrust", "cap"), [(1, 1), (2, 1), (3, 1), (5, 2)])
def test_the_turning_cap_rounds_down_but_thrust_one_may_turn(thrust, cap):
    assert moved(f"S{cap}", thrust=thrust).course == cap
    assert "can't" in lone(thrust=thrust).refusal("orders", f"B1 S{cap + 1}")


def test_a_ship_cannot_go_backwards():
    assert "its velocity is only 2" in lone(velocity=2).refusal("orders", "B1 -3")


def test_a_ship_that_stays_at_rest_may_pivot_to_any_course():
    assert moved("S6", velocity=0, thrust=2).course == 6
    assert "needs 7 thrust" in lone(velocity=0, thrust=2).refusal("orders", "B1 S6+1")
    assert "has 0" in lone(velocity=0, thrust=0).refusal("orders", "B1 S1")


def test_a_new_move_replaces_the_last():
    assert lone().do("orders", "B1 P2", "B1 +1")["B1"].course == 12


def test_every_move_on_offer_is_legal():
    battle = lone(velocity=1, thrust=4)
    offered = {str(choice.order) for choice in GAME.orders.choices(battle.view("Blue"), "orders", "B1", [])}
    assert len(offered - {"B1 roll"}) == 6 + 2 * 5 + 2 * 4  # -1 to +4 straight on, to +3 with a point, to +2 with two
    assert "B1 roll" in offered
    assert all(battle.draft("orders", line) for line in offered)


def test_a_ship_that_leaves_the_table_withdraws_with_its_fighters():
    battle = Skirmish(
        ship("B1", (5, 5), "hangar", course=9, velocity=6, fighters=["standard"]),
        ship("B2", (5, 9), course=9, velocity=5),
        ship("R1", (40, 40)),
        table=[50, 50],
    )
    assert "OFF THE TABLE" in battle.described("orders", "B1 -")
    battle.do("orders")
    assert battle.told(Withdrew) == [Withdrew("B1")]
    assert [battle[tag].status for tag in ("B1", "BF1", "B2")] == ["withdrawn", "withdrawn", "flying"]
    assert "has withdrawn" in battle.refusal("orders", "B1 +1")
