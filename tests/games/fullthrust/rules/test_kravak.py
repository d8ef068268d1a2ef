import pytest

from tests.games.fullthrust.skirmish import Skirmish, group, ship


def shoot(gun, target, fire="", damage="", line="", **settings):
    battle = Skirmish(ship("B1", (0, 0), "fcs", gun), target, dice={"fire B1": fire, "damage B1": damage}, **settings)
    tag = getattr(target, "tag", "R1")
    return battle.do("activation", f"B1 fire {tag} {line}")


@pytest.mark.parametrize(("length", "needs"), [(6, 2), (6.01, 3), (12, 3), (18, 4), (24, 5), (30, 6)])
def test_a_kgun_hits_on_the_ladder_whatever_the_screens(length, needs):
    hits = [shoot("kgun3", ship("R1", (0, length), "screen2"), str(face), "6?") for face in (needs - 1, needs)]
    assert [battle.damage("R1") for battle in hits] == [(0, 0), (0, 3)]


@pytest.mark.parametrize(("rating", "damages"), [(1, [2, 1, 1, 1, 1, 1]), (3, [6, 6, 6, 3, 3, 3]), (6, [12] * 5 + [6])])
def test_a3_a_kgun_doubles_on_its_class_or_less_but_never_on_a_six(rating, damages):
    battles = [shoot(f"kgun{rating}", ship("R1", (0, 5)), "2", str(face)) for face in range(1, 7)]
    assert [battle["R1"].hull_lost for battle in battles] == damages


def test_a1_a_piercing_hit_takes_one_box_from_each_layer():
    battle = shoot("kgun5", ship("R1", (0, 5), armour=[4, 4]), "2", "1")
    assert (battle["R1"].shell_lost, battle["R1"].hull_lost) == ([1, 1], 8)


@pytest.mark.parametrize(("face", "damage"), [(3, (0, 0)), (4, (1, 3)), (5, (1, 3)), (6, (2, 6))])
def test_an_mkp_scores_piercing_hits_of_four_once(face, damage):
    battle = shoot("mkp", ship("R1", (0, 12), "screen2", armour=5), str(face))
    assert battle.damage("R1") == damage
    assert "no working mkp" in battle.end_turn().refusal("activation", "B1 fire R1 mkp")


@pytest.mark.parametrize(("gun", "reach"), [("kgun3", 30), ("mkp", 12), ("scattergun", 6), ("submunition", 18)])
def test_a_gun_reaches_so_far(gun, reach):
    battle = Skirmish(ship("B1", (0, 0), "fcs", gun), ship("R1", (0, reach + 0.01)))
    assert f"reaches {reach}" in battle.refusal("activation", "B1 fire R1")


@pytest.mark.rule("DEF-17", "DEF-19")
@pytest.mark.parametrize(("rating", "length", "needs"), [(1, 6, 3), (2, 6, 4), (2, 12, 5), (2, 18, 6), (4, 6, 6)])
def test_h5_a_kgun_adds_its_class_against_fighters_and_kills_one(rating, length, needs):
    battles = [shoot(f"kgun{rating}", group("RF1", (0, length), 6, "heavy"), str(face)) for face in (needs - 1, needs)]
    assert [battle["RF1"].strength for battle in battles] == [6, 5]


@pytest.mark.rule("DEF-17")
def test_a_kgun_that_would_need_seven_cannot_fire():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "kgun5"), group("RF1", (0, 1)))
    assert "so small a target" in battle.refusal("activation", "B1 fire RF1")


@pytest.mark.rule("DEF-14", "DEF-19")
@pytest.mark.parametrize(("face", "left"), [(4, 6), (5, 5), (6, 5)])
def test_an_mkp_needs_one_more_against_fighters_and_kills_one(face, left):
    assert shoot("mkp", group("RF1", (0, 5), 6, "heavy"), str(face), line="mkp")["RF1"].strength == left


def defend(mount, length, faces, type="standard", line=""):
    units = ship("B1", (0, 0), "fcs", mount), group("RF1", (0, length), 6, f"{type} with torpedo-elr")
    battle = Skirmish(*units, dice={"fire B1": faces}).do("attacks", "RF1 attack B1 with torpedo")
    return battle.do("defence", f"B1 pd RF1 {line}")


@pytest.mark.rule("DEF-8")
@pytest.mark.parametrize(
    ("length", "faces", "kills"), [(6, "4", 0), (6, "5", 1), (6, "6>6?", 1), (7, "5", 0), (0, "4", 0)]
)
def test_a_class_1_kgun_is_a_pds_at_two_levels_worse_with_no_reroll(length, faces, kills):
    battle = defend("kgun1", length, faces)
    assert battle["RF1"].strength == 6 - kills
    assert "fired as point defence" in battle.refusal("activation", "B1 fire RF1")


@pytest.mark.rule("DEF-9")
@pytest.mark.parametrize(("length", "less"), [(0, 0), (6, 0), (6.01, 1), (12, 1), (18, 2), (24, 3), (30, 4)])
def test_h4_a_scattergun_kills_a_d6_less_one_a_band_and_never_less_than_none(length, less):
    kills = [6 - defend("scattergun", length, str(face))["RF1"].strength for face in range(1, 7)]
    assert kills == [max(0, face - less) for face in range(1, 7)]


@pytest.mark.rule("DEF-9", "DEF-6")
def test_h4_a_scattergun_reaches_36_with_adfcs():
    units = ship("B1", (0, 0), "scattergun", "6 adfc"), group("RF1", (0, 36)), group("RF2", (0, 36.01))
    battle = Skirmish(*units, dice={"fire B1": "6"})
    assert "no effect there" in battle.refusal("defence", "B1 pd RF2")
    assert battle.do("defence", "B1 pd RF1")["RF1"].strength == 5


@pytest.mark.rule("DEF-9")
def test_heavy_fighters_halve_a_scattergun_after_the_range_is_taken_off():
    kills = [6 - defend("scattergun", 12, str(face), "heavy")["RF1"].strength for face in range(1, 7)]
    assert kills == [0, 1, 1, 2, 2, 3]


@pytest.mark.rule("DEF-9")
def test_a_scattergun_covers_a_friend_only_by_adfc_and_never_hurts_it():
    def attacked(*systems, dice=None):
        units = ship("B1", (0, 0), "scattergun", *systems), ship("B2", (0, 5)), group("RF1", (0, 7))
        return Skirmish(*units, dice=dice).do("attacks", "RF1 attack B2")

    assert "beyond 6 mu" in attacked().refusal("defence", "B1 pd RF1")
    battle = attacked("adfc", dice={"fire B1": "1"}).do("defence", "B1 pd RF1")
    assert (battle.thrown("fire B1"), battle.damage("B2")) == (1, (0, 0))


@pytest.mark.rule("DEF-9")
@pytest.mark.other_dice_show_1
def test_scatterguns_fire_once_and_one_at_a_time_unless_named():
    assert [gun.label for gun in defend("3 scattergun", 3, "1").end_turn()["B1"].working({"scattergun"})] == [
        "scattergun-b",
        "scattergun-c",
    ]
    assert defend("3 scattergun", 3, "1", line="scatterguns")["RF1"].strength == 3


@pytest.mark.rule("DEF-9", "DEF-23")
def test_a_scattergun_kills_a_d6_of_a_salvo(inbound):
    battle = inbound((0, 0), ship("B1", (0, 1), "scattergun"), dice={"fire B1": "4"})
    assert battle.do("defence", "B1 pd RS1")["RS1"].strength == 2


@pytest.mark.parametrize(("faces", "armour"), [("3", 0), ("4", 1), ("6>6?", 2)])
def test_a_scattergun_scratches_a_ships_armour(faces, armour):
    assert shoot("scattergun", ship("R1", (0, 6), armour=5), faces).damage("R1") == (armour, 0)


def test_a_scattergun_is_kept_back_while_another_gun_bears():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "kgun1", "scattergun"), ship("R1", (0, 5)))
    assert [str(order) for order in battle.draft("activation", "B1 fire R1")] == ["B1 fire R1 kgun1-a"]


def test_m10_an_advanced_drive_turns_with_all_its_thrust_in_two_legs():
    battle = Skirmish(ship("B1", (0, 0), race="kravak", thrust=6, velocity=10))
    assert "needs 7 thrust" in battle.refusal("orders", "B1 S6+1")
    battle.do("orders", "B1 S6")
    assert (battle["B1"].course, battle["B1"].at) == (6, (5, -5))


@pytest.mark.rule("ATK-3")
@pytest.mark.other_dice_show_1
def test_a_kravak_ships_fighters_ignore_screens():
    carrier = ship("B1", (0, 0), "hangar", race="kravak", fighters=["standard"])
    battle = Skirmish(carrier, ship("R1", (0, 2), "screen2"), dice={"fire BF1": "4 6"}).do("orders", "B1 launch")
    assert battle.do("attacks", "BF1 attack R1").end_turn().damage("R1") == (0, 3)
