import pytest

from bot.core.errors import Unreadable
from bot.games.fullthrust.events import CaughtInBlast
from tests.games.fullthrust.skirmish import Skirmish, group, ship

FACES = "123456"


def strafe(faces, *systems, kind="standard", aim="", length=0, armour=0, **settings):
    units = group("BF1", (0, 0), type=kind), ship("R1", (length, 0), *systems, armour=armour)
    battle = Skirmish(*units, dice={"fire BF1": faces}, **settings)
    return battle.do("attacks", f"BF1 attack R1 {aim}").do("activation", "BF1 fire")


def kills(faces, kind="standard", target="standard"):
    battle = Skirmish(group("BF1", (0, 0), type=kind), group("RF1", (1, 0), type=target), dice={"fire BF1": faces})
    return 6 - battle.do("attacks", "BF1 attack RF1").end_turn()["RF1"].strength


@pytest.fixture
def hunt(inbound):
    def make(length, faces, kind="standard", blast=""):
        units = ship("B1", (0, -3)), group("BF1", (length, 0), type=kind)
        battle = inbound((0, 0), *units, dice={"fire BF1": faces, "blast BF1": blast})
        return battle.do("attacks", "BF1 attack RS1").do("activation", "BF1 fire")

    return make


@pytest.mark.rule("ATK-1")
@pytest.mark.parametrize("target", ["R2", "RF1", "RS1"])
@pytest.mark.other_dice_show_1
def test_bands_are_the_same_against_every_target_and_facing_plays_no_part(inbound, target):
    units = ship("B1", (0, -6)), group("BF1", (0, 0), 5), ship("R2", (5, 0)), group("RF1", (-5, 0))
    assert inbound((0, -5), *units).do("attacks", f"BF1 attack {target}").end_turn().thrown("fire BF1") == 3


@pytest.mark.rule("ATK-1")
def test_an_attack_beyond_the_last_die_is_refused():
    battle = Skirmish(group("BF1", (0, 0), 2), ship("R1", (4.5, 0)), ship("R2", (3, 0)))
    assert "4.5 mu away, and 2 fighters reach 4. In range: R2 (3.0 mu)" in battle.refusal("attacks", "BF1 attack R1")


@pytest.mark.rule("ATK-2")
@pytest.mark.parametrize(
    ("screens", "damage"), [(0, [0, 0, 0, 1, 1, 2]), (1, [0, 0, 0, 0, 1, 2]), (2, [0] * 4 + [1, 1])]
)
@pytest.mark.other_dice_show_1
def test_fighter_dice_are_beam_dice_against_screens(screens, damage):
    assert [strafe(face, *["screen"] * screens, length=1).damage("R1")[1] for face in FACES] == damage


@pytest.mark.rule("ATK-2", "DEF-1")
@pytest.mark.other_dice_show_1
def test_and_against_a_groups_defence_level():
    assert [kills(face) for face in FACES] == [0, 0, 0, 1, 1, 2]
    assert [kills(face, target="heavy") for face in FACES] == [0, 0, 0, 0, 1, 2]


@pytest.mark.rule("ATK-3")
@pytest.mark.parametrize(("options", "damage"), [({}, 4), ({"kinetic_fighters": False}, 2)])
@pytest.mark.other_dice_show_1
def test_kinetic_fighters_ignore_screens_unless_the_option_is_off(options, damage):
    assert strafe("4 5 6", "screen 2", kind="kinetic", options=options).damage("R1") == (0, damage)


@pytest.mark.other_dice_show_1
def test_g3_attack_fighters_add_one_against_ships():
    assert [strafe(face, kind="attack").damage("R1")[1] for face in FACES] == [0, 0, 1, 1, 2, 2]


@pytest.mark.other_dice_show_1
def test_attack_fighters_kill_a_fighter_only_on_a_six():
    assert [kills(face, "attack") for face in ("4", "5", "6>6?")] == [0, 0, 1]


@pytest.mark.rule("DEF-2")
@pytest.mark.other_dice_show_1
def test_g4_interceptors_add_one_against_fighters_and_only_a_natural_six_rolls_again():
    assert [kills(f"{face}>3?", "interceptor") for face in FACES] == [0, 0, 1, 1, 2, 3]


def test_interceptors_cannot_attack_ships_nor_attack_fighters_missiles(inbound):
    groups = group("BF1", (0, 0), type="interceptor"), group("BF2", (0, 0), type="attack")
    battle = inbound((0, 1), ship("B1", (0, 0)), ship("R2", (1, 0)), *groups)
    assert "interceptors can't attack ships" in battle.refusal("attacks", "BF1 attack R2")
    assert "attack fighters can't hit missiles" in battle.refusal("attacks", "BF2 attack RS1")


@pytest.mark.rule("ATK-4")
@pytest.mark.other_dice_show_1
def test_a_general_close_attack_rolls_its_sixes_again_and_wrecks_nothing():
    battle = strafe("6>4 4", "fcs", aim="close", armour=9)
    assert (battle.damage("R1"), battle.lost("R1")) == ((3, 1), [])


@pytest.mark.rule("ATK-4")
def test_a_system_can_be_named_only_at_point_blank_and_for_the_whole_group():
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (0, 0)), ship("R1", (0, 0), "fcs"), ship("R2", (1, 0), "fcs"))
    assert "needs point blank" in battle.refusal("attacks", "BF1 attack R2 close fcs")
    assert "is a dogfight" in battle.refusal("attacks", "BF1 attack RF1 close")
    draft = battle.draft("attacks", "BF1 attack R1", "BF1 attack R1 close fcs")
    assert [str(order) for order in draft] == ["BF1 attack R1 close fcs"]


@pytest.mark.rule("ATK-5")
@pytest.mark.other_dice_show_1
def test_in_a_system_attack_a_six_does_its_usual_damage_and_no_more():
    battle = strafe("6>6? 5 4", "fcs", aim="close fcs", armour=9)
    assert (battle.damage("R1"), battle.lost("R1")) == ((4, 0), ["fcs-a"])


@pytest.mark.rule("ATK-5")
@pytest.mark.parametrize(
    ("aim", "lost"),
    [("beam", ["beam1-a", "beam2-a"]), ("beam2", ["beam2-a", "beam2-b"]), ("beam2-b", ["beam2-b"])],
)
@pytest.mark.other_dice_show_1
def test_each_six_takes_another_of_the_kind_named(aim, lost):
    assert strafe("6 6", "beam1", "3 beam2", aim=f"close {aim}").lost("R1") == lost


@pytest.mark.rule("ATK-5")
@pytest.mark.other_dice_show_1
def test_only_a_natural_six_counts_and_screens_do_not_stop_it():
    assert strafe("5 5", "fcs", kind="attack", aim="close fcs").lost("R1") == []
    assert strafe("6", "fcs", "screen 2", aim="close fcs").lost("R1") == ["fcs-a"]


@pytest.mark.rule("ATK-5")
@pytest.mark.other_dice_show_1
def test_a_drive_loses_a_step_to_each_six_beyond_repair():
    assert [strafe(faces, aim="close engines")["R1"].thrust for faces in ("6", "6 6", "6 6 6")] == [2, 0, 0]
    battle = strafe("6", aim="close drive")
    assert "no drive that can be repaired" in battle.refusal("repairs", "R1 repair drive")


@pytest.mark.rule("ATK-6")
@pytest.mark.parametrize("aim", ["hull", "armour", "bridge", "power core", "life support", "screen"])
def test_only_a_surface_system_that_the_ship_has_can_be_named(aim):
    battle = Skirmish(group("BF1", (0, 0)), ship("R1", (0, 0), "fcs", armour=2))
    assert "has no surface system called" in battle.refusal("attacks", f"BF1 attack R1 close {aim}", kind=Unreadable)


@pytest.mark.rule("ATK-7")
@pytest.mark.parametrize(
    ("length", "kind", "killed"),
    [
        (1, "standard", [0, 0, 0, 0, 1, 1]),
        (0.5, "standard", [0, 0, 0, 1, 1, 2]),
        (1, "interceptor", [0, 0, 0, 1, 1, 2]),
    ],
)
@pytest.mark.other_dice_show_1
def test_fighters_kill_a_missile_on_five_or_on_four_in_a_close_attack(hunt, length, kind, killed):
    assert [6 - hunt(length, f"{face}>4?", kind)["RS1"].strength for face in FACES] == killed


@pytest.mark.rule("ATK-8")
@pytest.mark.other_dice_show_1
def test_each_missile_killed_in_a_close_attack_kills_a_fighter_on_a_six(hunt):
    battle = hunt(0.5, "5 5 5", blast="6 5 6 6?")
    assert (battle.thrown("blast BF1"), battle["BF1"].strength) == (3, 4)


@pytest.mark.rule("ATK-8")
@pytest.mark.other_dice_show_1
def test_missiles_killed_from_range_kill_nobody(hunt):
    battle = hunt(0.51, "5 5 5", blast="6? 6? 6?")
    assert (battle["RS1"].strength, battle["BF1"].strength, battle.told(CaughtInBlast)) == (3, 6, [])


@pytest.mark.rule("ATK-4")
@pytest.mark.parametrize(
    ("named", "lost"), [("engines", "drive"), ("weapon batteries", "beam1-a"), ("torpedo launchers", "torpedo-a")]
)
@pytest.mark.other_dice_show_1
def test_a_system_can_be_named_as_hilal_names_it(named, lost):
    battle = Skirmish(group("BF1", (0, 0)), ship("R1", (0, 0), "beam1", "torpedo"), dice={"fire BF1": "6"})
    assert battle.do("attacks", f"BF1 attack R1 close {named}").end_turn().lost("R1") == [lost]
