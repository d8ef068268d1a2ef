import pytest

from bot.games.fullthrust.events import ShipHit, ThresholdChecked
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship


def target(*systems, dice=None, **design):
    return Skirmish(ship("B1", (0, 0), "fcs", "2 beam6"), ship("R1", (0, 5), *systems, **design), dice=dice)


def deal(battle, damage):
    """One attack, in the next 4A."""
    battle.script.load({"fire B1 beam6-a": "4 " * min(6, damage), "fire B1 beam6-b": "4 " * max(0, damage - 6)})
    return battle.do("activation", "B1 fire R1")


def checks(battle):
    return [check.lost_on for check in battle.told(ThresholdChecked)]


@pytest.mark.other_dice_show_1
def test_t1_one_check_an_attack_for_the_deepest_row():
    assert checks(deal(deal(target(hull=12), 7), 3)) == [4, 4]


@pytest.mark.parametrize(
    ("attacks", "needed"),
    [([2], []), ([3, 3, 3], [6, 5, 4]), ([3, 1], [6]), ([3, 6], [6, 3]), ([9], [2]), ([12], [])],
)
@pytest.mark.other_dice_show_1
def test_systems_fail_sooner_by_row_and_for_each_extra_row(attacks, needed):
    battle = target(hull=12)
    for damage in attacks:
        deal(battle, damage)
    assert checks(battle) == needed


@pytest.mark.parametrize(
    ("hull", "rows"),
    [(2, [1, 1, 0, 0]), (15, [4, 4, 4, 3]), (27, [7, 7, 7, 6]), (30, [8, 8, 7, 7]), (40, [10, 10, 10, 10])],
)
def test_t2_hull_rows(hull, rows):
    assert target(hull=hull)["R1"].rows == rows


@pytest.mark.other_dice_show_1
def test_t3_crew_boxes_and_parties_lost_with_them():
    battle = target(mass=90, hull=27)
    assert battle["R1"].crew_boxes == [6, 12, 18, 24, 27]
    assert [deal(battle, damage)["R1"].parties for damage in (5, 1, 6)] == [5, 4, 3]


def test_t5_crew_factors():
    assert [target(mass=mass)["R1"].parties for mass in (20, 21, 30, 41, 100)] == [1, 2, 2, 3, 5]
    assert target(mass=40, merchant=True)["R1"].parties == 1


@pytest.mark.other_dice_show_1
def test_every_working_system_rolls_its_own_die():
    systems = "fcs", "adfc", "pds", "screen 2", "beam1", "salvo", "magazine 3", "hangar", "hold 5"
    battle = target(*systems, hull=4, ftl=True, dice={"threshold R1": "5", "threshold R1 screen-b": "6"})
    battle.script.load({"fire B1": "5"})
    battle.do("activation", "B1 fire R1 beam6-a")
    assert (battle.thrown("threshold R1"), battle.lost("R1"), battle["R1"].screen) == (12, ["screen-b"], 1)
    battle.end_turn().do("activation", "B1 fire R1 beam6-a")
    assert battle.thrown("threshold R1") == 12 + 11


@pytest.mark.parametrize(("thrust", "after"), [(6, [3, 0]), (5, [2, 0]), (1, [0, 0])])
@pytest.mark.other_dice_show_1
def test_a_drive_is_halved_and_then_stopped(thrust, after):
    battle = target(hull=4, thrust=thrust, dice={"threshold R1": "6"})
    assert [deal(battle, 1)["R1"].thrust for _ in after] == after


@pytest.mark.rule("SEQ-12")
@pytest.mark.other_dice_show_1
def test_a_gun_lost_to_a_threshold_does_not_fire():
    battle = deal(target("fcs", "beam1", hull=4, course=6, dice={"threshold R1 beam1-a": "6"}), 1)
    assert battle.table.stage == "repairs"


@pytest.mark.other_dice_show_1
def test_each_group_is_an_attack_of_its_own():
    units = group("BF1", (0, 0)), group("BF2", (0, 0)), ship("R1", (1, 0), hull=4)
    battle = Skirmish(*units, dice={"fire BF1": "4", "fire BF2": "4"})
    assert checks(battle.do("attacks", "BF1 attack R1", "BF2 attack R1").end_turn()) == [6, 5]


@pytest.mark.parametrize(
    ("gun", "faces", "armour", "hull", "report"),
    [
        ("beam3", "4 4 6>4", 0, 40, "5 hull"),
        ("beam3", "4 4 6>4", 1, 40, "1 armour, 4 hull"),
        ("beam3", "4 4 6>4", 9, 40, "4 armour, 1 hull"),
        ("beam3", "4 4 4", 9, 40, "3 armour"),
        ("beam3", "4 4 6>4", 1, 2, "1 armour, 2 hull"),
        ("torpedo", "6", 0, 40, "5 hull"),
        ("torpedo", "6", 2, 40, "2 armour, 3 hull"),
        ("needle", "5", 9, 40, "1 hull"),
    ],
)
def test_the_report_equals_the_change_in_the_sheet(gun, faces, armour, hull, report):
    ships = ship("B1", (0, 0), "fcs", gun), ship("R1", (0, 5), armour=armour, hull=hull)
    dice = {"fire B1": faces, "damage B1": "5" if gun == "torpedo" else ""}
    battle = Skirmish(*ships, dice=dice).do("activation", "B1 fire R1")
    (hit,) = battle.told(ShipHit)
    rows = GAME.display.describe(battle.view(), "R1")[1].rows
    crossed = tuple(sum(row.lost for row in rows if row.label.startswith(label)) for label in ("Armour", "Hull"))
    assert (hit.armour, hit.hull) == crossed
    assert GAME.display.narrate(battle.view(), hit).outcome.endswith(f": {report}.")


@pytest.fixture
def crippled():
    """The ship of T3, with a row gone and every system hit. It has four parties left."""
    return deal(target("fcs", "2 beam2", "salvo", "magazine 2", mass=90, hull=27, dice={"threshold R1": "6"}), 7)


@pytest.mark.rule("SEQ-14")
@pytest.mark.parametrize(("face", "fixed"), [("2", ["fcs-a", "beam2-a"]), ("3", ["fcs-a"]), ("4", [])])
def test_t4_one_die_a_system_at_or_under_its_parties(face, fixed):
    battle = target("fcs", "beam2", mass=90, hull=27, dice={"repair R1": face})
    for label in ("fcs-a", "beam2-a"):
        battle["R1"].system(label).hits = 1
    battle.do("repairs", "R1 repair fcs with 3", "R1 repair beam2 with 2")
    assert [label for label in ("fcs-a", "beam2-a") if label not in battle.lost("R1")] == fixed
    assert [roll.identity.step for roll in battle.rolls("repair R1")] == ["5A", "5A"]


@pytest.mark.rule("SEQ-14")
@pytest.mark.other_dice_show_1
def test_parties_are_limited_to_three_a_system_and_to_those_alive(crippled):
    assert "From 1 to 3" in crippled.refusal("repairs", "R1 repair fcs with 4")
    assert "From 1 to 3" in crippled.refusal("repairs", "R1 repair fcs with 0")
    assert "4 damage control parties, and 1 free" in crippled.refusal("repairs", "R1 repair fcs", "R1 repair drive 2")
    draft = crippled.draft("repairs", "R1 repair beam2", "R1 repair beam2")
    assert [str(order) for order in draft] == ["R1 repair beam2-a with 3", "R1 repair beam2-b with 1"]


@pytest.mark.other_dice_show_1
def test_a_lost_magazine_loses_its_loads_for_good(crippled):
    assert "no magazine that can be repaired" in crippled.refusal("repairs", "R1 repair magazine")
    crippled.do("repairs", "R1 repair fcs with 2", "R1 repair salvo with 2")
    assert "no working launcher with a load" in crippled.refusal("orders", "R1 salvo 0,10")


@pytest.mark.rule("SEQ-14")
@pytest.mark.other_dice_show_1
def test_a_drive_regains_one_step_a_repair():
    battle = deal(deal(target(hull=4, dice={"threshold R1": "6"}), 1), 1)
    assert [battle.do("repairs", "R1 repair drive")["R1"].thrust for _ in range(2)] == [2, 4]
