"""Rolling, leaving by FTL, vector movement, aft fire and deployment."""

import pytest

from bot.core.errors import Unreadable
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship

VECTOR = {"movement": "vector"}


def test_m9_a_roll_takes_a_point_of_thrust_from_the_turning_allowance():
    battle = Skirmish(ship("B1", (0, 0), velocity=4))
    assert "can't turn 2 points and roll" in battle.refusal("orders", "B1 roll P2")
    assert "needs 5 thrust" in battle.refusal("orders", "B1 roll P1+3")
    battle.do("orders", "B1 Roll, P1+2")
    assert (battle["B1"].course, battle["B1"].velocity, battle["B1"].rolled) == (11, 6, True)


@pytest.mark.other_dice_show_1
def test_a_roll_swaps_port_and_starboard_until_it_is_rolled_back():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "beam2 F FP AP"), ship("R1", (5, 2)), ship("R2", (-5, 2)))
    assert "arc FP" in battle.do("orders", "B1 roll").refusal("activation", "B1 fire R2")
    assert battle.do("orders").do("activation", "B1 fire R1").thrown("fire B1") == 2
    assert set(battle.do("orders", "B1 roll")["B1"].system("beam2-a").arcs) == {"F", "FP", "AP"}


def leaving(*units, **settings):
    """B1 will jump from 0,15."""
    jumper = ship("B1", (0, 0), "fcs", "beam1", "pds", "adfc", "rack", ftl=True, velocity=10, armour=9)
    return Skirmish(jumper, ship("B2", (500, 0)), *units, **settings)


@pytest.mark.other_dice_show_1
def test_a_ship_that_is_leaving_has_no_thrust_fire_or_adfc_but_keeps_its_pds():
    battle = leaving(ship("R1", (0, 21.01)), group("RF1", (0, 12)))
    assert "no working ftl" in battle.refusal("orders", "B2 ftl")
    assert "no thrust" in battle.refusal("orders", "B1 ftl", "B1 +1")
    assert "fire nothing" in battle.refusal("orders", "B1 salvo R1", "B1 ftl")
    assert "ADFC" in battle.do("orders", "B1 ftl").refusal("defence", "B1 adfc area")
    assert "leaving by FTL" in battle.do("defence", "B1 pd RF1").refusal("activation", "B1 fire R1")
    assert "leaving by FTL" in battle.refusal("orders", "B1 P1")
    battle.do("orders")
    assert (battle["B1"].at, battle["B1"].status, battle.thrown("jump B1")) == ((0, 15), "withdrawn", 0)
    assert battle.table.sides["Red"].score == 0


@pytest.mark.parametrize(
    ("face", "status", "y", "own", "bystander"),
    [(1, "flying", 20, 0, 0), (2, "withdrawn", 15, 3, 0), (4, "withdrawn", 15, 3, 0), (5, "destroyed", 15, 0, 7)],
)
def test_a_jump_within_6_of_a_ship_may_fail_hurt_or_explode(face, status, y, own, bystander):
    units = ship("R1", (6, 15), "screen2", armour=9), group("RF1", (0, 16))
    battle = leaving(*units, dice={"jump B1": str(face), "shock B1": "3? 4?"}).do("orders", "B1 ftl").do("orders")
    assert (battle["B1"].status, battle["B1"].at, battle.damage("B1")) == (status, (0, y), (0, own))
    assert (battle.damage("R1"), battle["RF1"].strength) == ((0, bystander), 0 if bystander else 6)


@pytest.mark.parametrize(("hull_lost", "offered"), [(0, set()), (1, {"B1 ftl", "B1 ftl none"})])
def test_the_menus_offer_ftl_only_to_a_damaged_ship(hull_lost, offered):
    battle = leaving()
    battle["B1"].hull_lost = hull_lost
    lines = (str(choice.order) for choice in GAME.orders.choices(battle.view("Blue"), "orders", "B1", []))
    assert {line for line in lines if "ftl" in line} == offered


def test_a_ship_that_loses_its_ftl_drive_stays():
    battle = leaving().do("orders", "B1 ftl")
    battle["B1"].system("ftl").hits = 1
    assert (battle.do("orders")["B1"].at, battle["B1"].status) == ((0, 20), "flying")


def vector(velocity, thrust=6):
    return Skirmish(ship("B1", (0, 0), velocity=velocity, thrust=thrust), options=VECTOR)


@pytest.mark.parametrize(
    ("start", "line", "end", "facing", "velocity", "course"),
    [
        pytest.param(10, "TP3, MD6", (-6, 10), 9, 12, 329.04, id="v1"),
        pytest.param(6, "PS2", (2, 6), 12, 6, 18.43, id="v2"),
        pytest.param(10, "TP2, MD6", (-5.196, 13), 10, 14, 338.21, id="v3-turn-first"),
        pytest.param(10, "MD6, TP2", (0, 16), 10, 16, 0, id="v3-burn-first"),
        pytest.param(10, "RS3 PP2", (0, 12), 3, 12, 0, id="a-push-follows-the-facing"),
        pytest.param(2, "PR2", (0, 0), 12, 0, 0, id="at-rest"),
    ],
)
def test_vector_orders_follow_the_drift_in_the_sequence_written(start, line, end, facing, velocity, course):
    moved = vector(start).do("orders", f"B1 {line}")["B1"]
    assert (*moved.at, moved.drift) == pytest.approx((*end, course), abs=0.005)
    assert (moved.course, moved.velocity) == (facing, velocity)


def test_a_ship_drifts_on_its_course_whichever_way_it_faces():
    battle = vector(10).do("orders", "B1 TS3").do("orders", "B1 -")
    assert battle["B1"].at == (0, 20)
    assert "to 0,20, facing 3, V10" in battle.said()


def test_v4_thrusters_are_half_the_thrust_and_come_on_top_of_it():
    assert vector(0).draft("orders", "B1 TP5 MD6 PS2")
    assert vector(0, thrust=4).draft("orders", "B1 MD4 PS2")
    assert "needs 4 thruster points, has 3" in vector(0).refusal("orders", "B1 TP1 PS3")
    assert "needs 4 thruster points, has 3" in vector(0).refusal("orders", "B1 roll TP1 PS2")
    assert "needs 5 main drive, has 4" in vector(0, thrust=4).refusal("orders", "B1 MD5")
    assert "one rotation and one push" in vector(0).refusal("orders", "B1 TP1 MD2 TS1")


def test_an_order_for_the_other_movement_system_is_explained():
    assert "uses vector movement" in vector(4).refusal("orders", "B1 P1+2")
    assert "uses cinematic movement" in Skirmish(ship("B1", (0, 0))).refusal("orders", "B1 MD2")


@pytest.mark.parametrize(("line", "radius"), [("salvo", 3), ("bolt", 4)])
@pytest.mark.other_dice_show_1
def test_salvoes_and_bursts_reach_less_far_under_vector_movement(line, radius):
    for length, damage in ((radius, 1), (radius + 0.01, 0)):
        battle = Skirmish(ship("B1", (0, 0), "fcs", "rack", "plasma1"), ship("R1", (length, 20)), options=VECTOR)
        assert battle.do("orders", f"B1 {line} 0,20").end_turn().damage("R1") == (0, damage)


@pytest.mark.parametrize(
    ("options", "move", "may"),
    [
        ({}, "-", False),
        ({"aft_fire": True}, "-", True),
        ({"aft_fire": True}, "P1", True),
        ({"aft_fire": True}, "+1", False),
    ]
    + [({"aft_fire": True} | VECTOR, move, may) for move, may in (("PS1", True), ("MD1", False))],
)
@pytest.mark.other_dice_show_1
def test_aft_fire_needs_the_option_and_a_turn_without_the_main_drive(options, move, may):
    battle = Skirmish(ship("B1", (0, 0), "fcs", "beam1"), ship("R1", (2, -8)), options=options)
    battle.do("orders", f"B1 {move}")
    if may:
        assert battle.do("activation", "B1 fire R1").thrown("fire B1") == 1
    else:
        assert "aft arc" in battle.refusal("activation", "B1 fire R1")


def deploying(**settings):
    battle = Skirmish(ship("B1", (5, 5), course=3, velocity=6), ship("B2", (5, 9)), ship("R1", (50, 5)), **settings)
    battle.table.sides["Blue"].zone, battle.table.stage = ((0, 0), (10, 40)), "deploy"
    return battle


def test_a_side_deploys_inside_its_zone():
    battle = deploying()
    assert battle.asked("deploy") == ["B1", "B2"]
    assert "between 0,0 and 10,40" in battle.refusal("deploy", "B1 deploy 10.01,5")
    assert "up to 20" in battle.refusal("deploy", "B1 deploy 5,5 velocity 21")
    assert "from 1 to 12" in battle.refusal("deploy", "B1 deploy 5,5 course 13", kind=Unreadable)
    assert "where the scenario puts it" in battle.refusal("deploy", "R1 deploy 50,6")
    battle.do("deploy", "B1 deploy 10,40 course 4 velocity 0")
    assert (battle["B1"].at, battle["B1"].course, battle["B1"].velocity) == ((10, 40), 4, 0)
    assert (battle["B2"].at, battle.table.stage, battle.table.turn) == ((5, 9), "orders", 1)
    assert "belongs to deployment" in battle.refusal("orders", "B1 deploy 5,5")


def test_a_deployment_keeps_what_it_does_not_name_and_sets_the_drift():
    battle = deploying(options=VECTOR).do("deploy", "B1 deploy 2,20", "B2 deploy 2,2 c3 v4").do("orders")
    assert (battle["B1"].at, battle["B2"].at) == ((8, 20), (6, 2))


def test_a_drafted_deployment_shows_only_in_its_own_preview():
    battle = deploying()
    draft = battle.draft("deploy", "B1 deploy 2,20")
    assert [token.at for token in GAME.display.scene(battle.view("Blue"), draft).tokens if token.ghost] == [(2, 20)]
    assert (2, 20) not in [token.at for token in GAME.display.scene(battle.view("Red")).tokens]
