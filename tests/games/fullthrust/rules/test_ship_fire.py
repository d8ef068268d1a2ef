from fractions import Fraction

import pytest

from bot.games.fullthrust.rules.pools import beams_at_craft, beams_at_ship
from tests.games.fullthrust.skirmish import Skirmish, ship

FACES = "123456"


def duel(guns, length=5, systems=(), dice=None, **design):
    return Skirmish(ship("B1", (0, 0), *guns), ship("R1", (0, length), *systems, **design), dice=dice)


def shoot(gun, length=5, systems=(), dice=None, aim="", **design):
    return duel(["fcs", gun], length, systems, dice, **design).do("activation", f"B1 fire R1 {aim}")


def test_b1_a_class_three_and_a_class_two_at_eighteen():
    battle = duel(["fcs", "beam3", "beam2"], 18, dice={"fire B1 beam3-a": "1 5", "fire B1 beam2-a": "6>4"})
    battle.do("activation", "B1 fire R1")
    assert (battle.thrown("fire B1"), battle.damage("R1")) == (3, (0, 4))


def test_b2_rerolls_pass_through_screens_and_armour():
    battle = shoot("beam6", 5, ["screen 2"], {"fire B1": "2 3 3 4 6>4 6>6>3"}, armour=9)
    assert battle.damage("R1") == (2, 3)


@pytest.mark.parametrize(("gun", "dice"), [("beam3", [3, 2, 1]), ("beam1", [1])])
@pytest.mark.other_dice_show_1
def test_b4_a_beam_loses_a_die_every_twelve(gun, dice):
    assert [shoot(gun, 12 * band).thrown("fire B1") for band in range(1, len(dice) + 1)] == dice
    assert duel(["fcs", gun], 12 * len(dice) + 0.01).asked("activation") == []


@pytest.mark.other_dice_show_1
def test_b5_a_broadside_at_nine_is_thirteen_dice():
    assert duel(["fcs", "2 beam1", "4 beam2", "beam3"], 9).do("activation", "B1 fire R1").thrown("fire B1") == 13


@pytest.mark.parametrize(
    ("screens", "damage"),
    [(0, [0, 0, 0, 1, 1, 2]), (1, [0, 0, 0, 0, 1, 2]), (2, [0, 0, 0, 0, 1, 1]), (3, [0, 0, 0, 0, 1, 1])],
)
@pytest.mark.other_dice_show_1
def test_beam_dice_by_screen_level_with_a_third_generator_spare(screens, damage):
    assert [shoot("beam1", 5, ["screen"] * screens, {"fire B1": face}).damage("R1")[1] for face in FACES] == damage


@pytest.mark.rule("DEF-1", "DEF-2")
def test_the_table_of_means():
    def means(*fractions):
        return pytest.approx([float(Fraction(each)) for each in fractions])

    assert [beams_at_ship(1, level).mean for level in range(4)] == means("4/5", "19/30", "7/15", "3/10")
    assert [beams_at_craft(1, level).mean for level in range(5)] == means("4/5", "3/5", "2/5", "1/5", "1/6")


@pytest.mark.parametrize(("length", "needed"), [(6, 2), (12, 3), (18, 4), (24, 5), (30, 6)])
def test_a_torpedo_needs_one_more_each_band_and_ignores_screens(length, needed):
    throws = ({"fire B1": str(face), "damage B1": "6?>6?"} for face in (needed - 1, needed))
    assert [shoot("torpedo", length, ["screen 2"], dice).damage("R1")[1] for dice in throws] == [0, 6]


def test_each_torpedo_puts_half_on_the_armour_rounded_up():
    assert shoot("2 torpedo", dice={"fire B1": "2", "damage B1": "5"}, armour=9).damage("R1") == (6, 4)


@pytest.mark.parametrize(("face", "hull", "lost"), [("4", 0, []), ("5", 1, []), ("6>6?", 1, ["pds-a"])])
def test_a_needle_goes_under_screens_and_armour_and_a_six_takes_the_system(face, hull, lost):
    battle = shoot("needle", 12, ["screen 2", "2 pds"], {"fire B1": face}, "at pds", armour=3)
    assert (battle.damage("R1"), battle.lost("R1"), battle.asked("repairs")) == ((0, hull), lost, [])


def test_an_unaimed_needle_picks_a_system_that_still_works():
    battle = duel(["fcs", "needle"], 5, ["pds"], {"fire B1": "6"}, thrust=1)
    battle.do("activation", "B1 fire R1").end_turn().do("activation", "B1 fire R1").end_turn()
    assert battle.lost("R1") == ["drive", "pds-a"]
    line = str(battle.draft("activation", "B1 fire R1")[0])
    assert battle.do("activation", line).damage("R1") == (0, 3)


def squadron(*guns):
    return Skirmish(ship("B1", (0, 0), *guns), ship("R1", (0, 5), "fcs"), ship("R2", (1, 10)), ship("R3", (0, 26.4)))


@pytest.mark.parametrize(
    ("line", "controls"),
    [
        ("R1 beam2 beam1", 1),
        ("R1 torpedo", 1),
        ("R1 needle at fcs", 1),
        ("R1 beam2, R2 beam1", 2),
        ("R1 beam2 torpedo", 2),
        ("R1 beam2 needle", 2),
        ("R1 needle-a at fcs, R1 needle-b at drive", 2),
        ("R1 beam2 torpedo-a, R2 torpedo-b", 3),
    ],
)
def test_each_target_takes_a_fire_control_and_torpedoes_and_needles_their_own(line, controls):
    guns = "beam2", "beam1", "2 torpedo", "2 needle"
    assert squadron(f"{controls} fcs", *guns).draft("activation", f"B1 fire {line}")
    assert "fire control" in squadron(f"{controls - 1} fcs", *guns).refusal("activation", f"B1 fire {line}")


@pytest.mark.parametrize(
    ("controls", "line", "meaning"),
    [
        (1, "R1", "R1 beam2-a beam2-b"),  # 3.2 damage on average, to the torpedo's 2.9
        (2, "R1", "R1 beam2-a beam2-b torpedo-a"),
        (2, "R1 beam2", "R1 beam2-a beam2-b"),
        (2, "R1 beam2, R2 beam2-a", "R1 beam2-b, R2 beam2-a"),
        (2, "R1, R2 torpedo", "R1 beam2-a beam2-b, R2 torpedo-a"),
        (2, "R3 beam2 else R2 beam2", "R2 beam2-a beam2-b"),
        (2, "R1 beam2 else R2", "R1 beam2-a beam2-b"),
    ],
)
def test_a_line_is_settled_into_mounts(controls, line, meaning):
    (order,) = squadron(f"{controls} fcs", "2 beam2", "torpedo").draft("activation", f"B1 fire {line}")
    assert str(order) == f"B1 fire {meaning}"


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("R3", "it is 26.4 mu away, and a beam2 reaches 24. In range: R1 (5.0 mu), R2 (10.05 mu)."),
        ("R1 beam2-a, R2 beam2-a", "already used its beam2-a"),
        ("R1 at fcs", "Only a needle can aim"),
        ("", "Say what B1 fires at"),
    ],
)
def test_refusals_say_why(line, why):
    assert why in squadron("2 fcs", "beam2").refusal("activation", f"B1 fire {line}")


@pytest.mark.rule("DEF-18")
@pytest.mark.parametrize(
    ("guns", "line", "settled"),
    [
        (("torpedo", "torpedo2"), "R1 torpedo, R2 torpedo2", "R1 torpedo-a, R2 torpedo2-a"),
        (("beam1", "beam2"), "R1 beam, R2 beam2", "R1 beam1-a, R2 beam2-a"),
    ],
)
def test_a_family_is_placed_before_the_kind_that_includes_it(guns, line, settled):
    battle = Skirmish(ship("B1", (0, 0), "2 fcs", *guns), ship("R1", (0, 5)), ship("R2", (1, 5)))
    assert [str(order) for order in battle.draft("activation", f"B1 fire {line}")] == [f"B1 fire {settled}"]
