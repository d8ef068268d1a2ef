import pytest

from bot.games.fullthrust.events import SalvoSought
from tests.games.fullthrust.skirmish import Skirmish, ship


def arsenal(*systems, **settings):
    return Skirmish(ship("B1", (0, 0), *systems), ship("R1", (0, 30), course=6, velocity=10), **settings)


def test_a_salvo_is_placed_within_24_and_in_arc():
    battle = arsenal("fcs", "salvo", "magazine 1")
    assert "24.01 mu away, and a salvo reaches 24" in battle.refusal("orders", "B1 salvo 0,24.01")
    assert "that is in arc AS" in battle.refusal("orders", "B1 salvo 10,-5")
    assert battle.do("orders", "B1 salvo 0,24")["BS1"].at == (0, 24)


def test_a_salvo_aimed_at_a_ship_goes_where_that_would_coast_to():
    battle = arsenal("fcs", "salvo", "magazine 1").do("orders", "B1 salvo R1", "R1 -4")
    assert (battle["BS1"].at, battle["R1"].at) == ((0, 20), (0, 24))


@pytest.mark.other_dice_show_1
def test_launching_needs_a_fire_control_which_stays_free():
    assert "no working fire control" in arsenal("salvo", "magazine 1").refusal("orders", "B1 salvo R1")
    battle = arsenal("fcs", "beam2", "salvo", "magazine 1").do("orders", "B1 salvo R1")
    assert battle.do("activation", "B1 fire R1").thrown("fire B1") == 1


@pytest.mark.parametrize(("launchers", "loads", "placed"), [(1, 3, 1), (2, 3, 2), (2, 1, 1)])
def test_each_launcher_fires_one_load_a_turn_from_its_magazine(launchers, loads, placed):
    battle = arsenal("fcs", f"{launchers} salvo", f"magazine {loads}")
    battle.do("orders", "B1 salvo 0,10", "B1 salvo 0,11", "B1 salvo 0,12")
    assert (len(battle.table.markers), battle["B1"].system("magazine-a").loads) == (placed, loads - placed)


def test_salvo_none_withdraws_every_salvo():
    battle = arsenal("fcs", "2 salvo", "magazine 2").do("orders", "B1 salvo R1", "B1 salvo R1", "B1 salvo none")
    assert battle.table.markers == {}


@pytest.mark.parametrize(("mass", "loads"), [(8, 4), (6, 3)])
def test_s2_a_magazine_holds_a_load_for_every_two_mass(mass, loads):
    battle = arsenal("fcs", "salvo", f"magazine {loads}")
    assert battle["B1"].points - arsenal("fcs", "salvo", "magazine 1")["B1"].points == 3 * (mass - 2)
    for _ in range(loads):
        battle.do("orders", "B1 salvo 20,5")
    assert "no working launcher with a load" in battle.refusal("orders", "B1 salvo 20,5")


@pytest.mark.rule("SEQ-7")
@pytest.mark.parametrize(("near", "far", "target"), [(3, 4, "B1"), (6, 7, "B1"), (5, 2, "B2"), (6.01, 7, None)])
def test_a_salvo_takes_the_nearest_enemy_within_six_as_3a_opens(inbound, near, far, target):
    battle = inbound((0, 0), ship("B1", (near, 0)), ship("B2", (-far, 0)), ship("R2", (0, 0))).reach("attacks")
    last = battle.logged_events[-1]
    assert (last.step, last.event) == ("3A", SalvoSought("RS1", target, ()))
    assert battle["RS1"].status == ("flying" if target else "spent")


@pytest.mark.other_dice_show_1
def test_a_tie_for_nearest_is_rolled_off(inbound):
    battle = inbound((0, 0), ship("B1", (3, 0)), ship("B2", (-3, 0)), dice={"seek RS1 B2": "2"})
    assert battle.reach("attacks")["RS1"].target == "B2"


@pytest.mark.rule("SEQ-7")
@pytest.mark.other_dice_show_1
def test_a_salvo_is_removed_once_activated(inbound):
    battle = inbound((0, 0), ship("B1", (0, 0))).do("activation", "RS1")
    assert (battle.table.flying_markers(), battle.table.stage) == ([], "repairs")


@pytest.mark.rule("DEF-23")
@pytest.mark.other_dice_show_1
def test_s1_two_salvoes_meet_a_pds_and_two_beams():
    dice = {"fire B1 pds-a": "6", "fire B1 beam1-a": "4", "fire B1 beam1-b": "6>2"}
    dice |= {"missiles RS1": "2", "missiles RS2": "5", "damage RS1": "6? 6?", "damage RS2": "3 1 3 6 6?"}
    ships = ship("B1", (0, 0), "pds", "2 beam1", armour=4), ship("R1", (0, -20), "fcs", "2 salvo", "magazine 2")
    battle = Skirmish(*ships, dice=dice).do("orders", "R1 salvo 0,-2", "R1 salvo 2,0")
    battle.do("defence", "B1 pd RS1 pds", "B1 pd RS2 beam1").end_turn()
    assert (battle.thrown("damage RS1"), battle.thrown("damage RS2"), battle.damage("B1")) == (0, 4, (4, 9))


def test_a2_half_a_missiles_damage_passes_the_armour_and_screens_do_nothing(inbound):
    dice = {"missiles RS1": "2", "damage RS1": "6>6? 1"}
    assert inbound((0, 0), ship("B1", (0, 0), "screen 2", armour=9), dice=dice).end_turn().damage("B1") == (4, 3)


@pytest.mark.rule("DEF-20", "DEF-23")
@pytest.mark.parametrize(
    ("stage", "line", "faces", "killed"),
    [
        ("defence", "pd RS1 pds", ("3", "4", "5", "6>4"), [1, 1, 2, 3]),
        ("defence", "pd RS1 beam1", ("4", "5", "6>5"), [0, 1, 2]),
        ("activation", "fire RS1 beam1", ("4", "5", "6"), [0, 1, 2]),
        ("activation", "fire RS1 torpedo", ("2", "3", "6"), [0, 1, 1]),
    ],
)
@pytest.mark.other_dice_show_1
def test_a_salvo_is_a_dl_nought_target_and_only_a_pds_gains_at_point_blank(inbound, stage, line, faces, killed):
    target = ship("B1", (0, 0), "fcs", "pds", "beam1", "torpedo")
    battles = (inbound((0, 0.5), target, dice={"fire B1": each}) for each in faces)
    assert [6 - battle.do(stage, f"B1 {line}")["RS1"].strength for battle in battles] == killed


@pytest.mark.rule("DEF-23")
def test_anti_ship_fire_at_a_salvo_needs_a_fire_control(inbound):
    battle = inbound((0, 3), ship("B1", (0, 0), "fcs", "2 beam2"))
    assert "needs 2 fire controls" in battle.refusal("activation", "B1 fire R1 beam2-a, RS1 beam2-b")


@pytest.mark.rule("DEF-23")
@pytest.mark.parametrize(("on_target", "hits"), [("6", 3), ("4", 1), ("3", 0), ("1", 0)])
@pytest.mark.other_dice_show_1
def test_its_hits_are_a_die_less_all_kills(inbound, on_target, hits):
    dice = {"fire B1 pds-a": "6", "fire B1 beam1-a": "5", "missiles RS1": on_target}
    battle = inbound((0, 3), ship("B1", (0, 0), "fcs", "pds", "beam1"), dice=dice)
    assert battle.do("defence", "B1 pd RS1").do("activation", "B1 fire RS1").end_turn().damage("B1") == (0, hits)


@pytest.mark.rule("DEF-23", "SEQ-12")
@pytest.mark.other_dice_show_1
def test_a_salvo_that_is_shot_down_never_activates(inbound):
    battle = inbound((0, 3), ship("B1", (0, 0), "pds"), dice={"fire B1": "6>6>6"}).do("defence", "B1 pd RS1")
    assert (battle["RS1"].status, battle.asked("activation")) == ("destroyed", [])
