import pytest

from tests.games.fullthrust.skirmish import Skirmish, group, ship


def shoot(gun, target, fire="", damage=""):
    battle = Skirmish(ship("B1", (0, 0), "fcs", gun), target, dice={"fire B1": fire, "damage B1": damage})
    return battle.do("activation", f"B1 fire {getattr(target, 'tag', 'R1')}")


@pytest.mark.parametrize(("setting", "dice", "reach"), [("C", 6, 12), ("M", 2, 24), ("L", 1, 36)])
@pytest.mark.other_dice_show_1
def test_a_pulser_rolls_the_same_dice_out_to_its_range(setting, dice, reach):
    assert [shoot(f"pulser {setting}", ship("R1", (0, at))).thrown("fire B1") for at in (1, reach)] == [dice, dice]
    battle = Skirmish(ship("B1", (0, 0), "fcs", f"pulser {setting}"), ship("R1", (0, reach + 0.01)))
    assert f"reaches {reach}" in battle.refusal("activation", "B1 fire R1")


@pytest.mark.other_dice_show_1
def test_pulser_dice_are_beam_dice():
    assert shoot("pulser C", ship("R1", (0, 9), "screen", armour=9), "4 5 6>4").damage("R1") == (3, 1)


@pytest.mark.rule("DEF-15")
@pytest.mark.parametrize(("setting", "kills"), [("C", [0, 1, 2]), ("M", [0, 1, 1]), ("L", [0, 0, 1])])
@pytest.mark.other_dice_show_1
def test_a_pulser_adds_one_two_or_three_levels(setting, kills):
    assert [6 - shoot(f"pulser {setting}", group("RF1", (0, 9)), face)["RF1"].strength for face in "456"] == kills


@pytest.mark.rule("DEF-10", "DEF-20", "SEQ-15")
@pytest.mark.parametrize(("length", "faces", "kills"), [(6, "4", 1), (6, "6>4", 3), (7, "4", 0), (0.5, "3", 1)])
def test_a_pulser_in_pd_mode_is_a_pds_whatever_its_setting(length, faces, kills):
    battle = Skirmish(ship("B1", (0, 0), "fcs", "pulser C"), group("RF1", (0, length)), dice={"fire B1": faces})
    battle.do("attacks", "RF1 attack B1").do("defence", "B1 pd RF1")
    assert (battle.thrown("fire B1"), battle["RF1"].strength) == (1, 6 - kills)
    assert "fired as point defence" in battle.refusal("activation", "B1 fire RF1")


@pytest.mark.rule("DEF-10", "DEF-22")
@pytest.mark.other_dice_show_1
def test_a_pulser_defends_only_its_arcs_but_may_use_an_adfc():
    units = group("RF1", (0, -3)), group("RF2", (0, -0.5)), group("RF3", (0, 9))
    battle = Skirmish(ship("B1", (0, 0), "3 pulser F", "pulser all", "adfc"), *units)
    assert "pulser-a does not bear on arc A" in battle.refusal("defence", "B1 pd RF1 pulser-a")
    assert "pulser-a does not bear on arc A" in battle.refusal("defence", "B1 pd RF2 pulser-a")
    battle.do("defence", "B1 pd RF1 pulser-d", "B1 pd RF3 pulser-b")
    assert battle.thrown("fire B1") == 2


@pytest.mark.rule("DEF-10")
@pytest.mark.parametrize("line", ["B1 pd RF1", "B1 pd RF1 pulser"])
def test_a_line_that_names_no_single_pulser_takes_those_that_bear(line):
    battle = Skirmish(ship("B1", (0, 0), "pulser F", "pulser all"), group("RF1", (3, 0)))
    assert [str(order) for order in battle.draft("defence", line)] == ["B1 pd RF1 pulser-b"]


def test_b3_each_reroll_starts_a_layer_deeper():
    battle = shoot("beam3", ship("R1", (0, 12), "screen", armour=[9, 9]), "4 5 6>6>6>4")
    assert (battle.thrown("fire B1"), battle["R1"].shell_lost, battle["R1"].hull_lost) == (3, [3, 2], 3)


def test_a2_a_missile_hit_is_halved_between_two_layers(inbound):
    battle = inbound((0, 0), ship("B1", (0, 1), armour=[9, 9]), dice={"missiles RS1": "2", "damage RS1": "3 4"})
    assert (battle.end_turn()["B1"].shell_lost, battle["B1"].hull_lost) == ([4, 3], 0)


@pytest.mark.other_dice_show_1
def test_ordinary_damage_empties_each_layer_in_turn():
    battle = shoot("pulser C", ship("R1", (0, 5), armour=[1, 2]), "4 4 4 4")
    assert (battle["R1"].shell_lost, battle["R1"].hull_lost) == ([1, 2], 1)


def test_layers_count_from_the_outermost_that_is_left_and_a_needle_passes_them_all():
    battle = shoot("beam1", ship("R1", (0, 5), armour=[1, 9]), "4").end_turn()
    battle.script.load({"fire B1": "6>4"})
    assert (battle.do("activation", "B1 fire R1")["R1"].shell_lost, battle["R1"].hull_lost) == ([1, 2], 1)
    assert shoot("needle", ship("R1", (0, 5), armour=[3, 3]), "5").damage("R1") == (0, 1)


def shrouded(*guns, **dice):
    units = ship("B1", (0, 0), "2 fcs", *guns), ship("R1", (0, 5), "fcs", "shroud", "pulser all", "plasma1", course=6)
    return Skirmish(*units, group("BF1", (0, 4)), dice={key.replace("_", " "): faces for key, faces in dice.items()})


@pytest.mark.other_dice_show_1
def test_a_shroud_is_screen_2_for_one_turn():
    battle = shrouded("beam3", fire_B1="4 5 6").do("orders", "R1 shroud").do("activation", "B1 fire R1")
    assert battle.damage("R1") == (0, 2)
    assert battle.end_turn().do("activation", "B1 fire R1").damage("R1") == (0, 2 + 4)


@pytest.mark.other_dice_show_1
def test_a_shroud_is_nothing_to_a_weapon_that_ignores_screens():
    battle = shrouded("submunition", fire_B1="4 5 6").do("orders", "R1 shroud")
    assert battle.do("activation", "B1 fire R1").damage("R1") == (0, 4)


def test_a_shrouded_ship_fires_nothing():
    battle = shrouded()
    assert "R1 shroud none" in battle.refusal("orders", "R1 shroud", "R1 bolt B1")
    assert "no working shroud" in battle.refusal("orders", "B1 shroud")
    battle.do("orders", "R1 shroud").do("attacks", "BF1 attack R1")
    assert "under its shroud" in battle.refusal("defence", "R1 pd BF1")
    assert "under its shroud" in battle.refusal("activation", "R1 fire B1")


def bolt(*units, rating=3, **settings):
    """RP1 is at the origin."""
    battle = Skirmish(ship("R1", (0, 20), "fcs", f"plasma{rating}", course=6), *units, **settings)
    return battle.do("orders", "R1 bolt 0,0")


def test_a_bolt_is_placed_within_30_in_arc_every_other_turn():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "plasma2"), ship("B2", (9, 0), "plasma2"))
    assert "a bolt reaches 30" in battle.refusal("orders", "B1 bolt 0,30.01")
    assert "in arc AS" in battle.refusal("orders", "B1 bolt 10,-5")
    assert "no working fire control" in battle.refusal("orders", "B2 bolt 9,20")
    assert "recharging until turn 3" in battle.do("orders", "B1 bolt 0,30").refusal("orders", "B1 bolt 0,30")
    assert (battle.do("orders").do("orders", "B1 bolt 0,30")["BP1"].strength, battle.table.turn) == (2, 3)


@pytest.mark.rule("SEQ-6", "SEQ-7")
def test_a_bolt_stays_put_and_bursts_on_every_ship_within_6_with_fresh_dice():
    units = ship("B1", (6, 0), armour=4), ship("B2", (-6.01, 0)), ship("R2", (0, -3), hull=3)
    battle = bolt(*units, dice={"burst RP1 B1": "1 2 6>6?", "burst RP1 R2": "1 1 1"}).reach("attacks")
    assert battle["RP1"].at == (0, 0)
    assert "RP1 threatens B1, R2." in battle.said()
    battle.do("activation", "RP1 fire")
    assert [battle.damage(tag) for tag in ("B1", "B2", "R2")] == [(4, 5), (0, 0), (0, 3)]
    assert [side.score for side in battle.table.sides.values()] == [battle["R2"].points, 0]
    assert battle.end_turn().table.markers == {}


@pytest.mark.parametrize(("systems", "damage"), [((), 15), (("screen",), 9), (("screen2",), 4)])
def test_screens_cancel_a_bolts_high_dice(systems, damage):
    assert bolt(ship("B1", (0, 0), *systems), dice={"burst RP1": "4 5 6"}).end_turn().damage("B1") == (0, damage)


@pytest.mark.rule("SEQ-12")
@pytest.mark.other_dice_show_1
def test_a_burst_kills_fighters_and_missiles_that_have_not_yet_acted():
    units = ship("R1", (0, 20), "fcs", "plasma2", course=6), ship("R2", (0, 3)), group("BF1", (0, 1))
    dice = {"initiative Red": "6", "burst RP1 BF1": "1 3"}
    battle = Skirmish(*units, ship("B1", (0, -20), "fcs", "rack"), dice=dice)
    battle.do("orders", "R1 bolt 0,0", "B1 salvo 0,2").do("attacks", "BF1 attack R2").do("activation", "RP1 fire")
    assert (battle["BF1"].strength, battle["BS1"].status) == (2, "destroyed")
    assert (battle.end_turn().thrown("fire BF1"), battle.thrown("missiles BS1")) == (2, 0)


@pytest.mark.rule("DEF-23")
@pytest.mark.parametrize(
    ("mount", "faces", "left"),
    [
        ("pds", "5", 3),
        ("pds", "6>6?", 2),
        ("pulser all", "6", 2),
        *(("scattergun", *x) for x in (("3", 3), ("4", 2), ("6", 1))),
    ],
)
@pytest.mark.other_dice_show_1
def test_point_defence_weakens_a_bolt(mount, faces, left):
    battle = bolt(ship("B1", (0, 0), mount), dice={"fire B1": faces}).do("defence", "B1 pd RP1")
    assert battle.end_turn().thrown("burst RP1") == left


@pytest.mark.rule("DEF-23")
@pytest.mark.parametrize("gun", ["beam1", "kgun1"])
def test_class_1_guns_cannot_defend_against_a_bolt(gun):
    assert "no effect" in bolt(ship("B1", (0, 2), gun)).refusal("defence", f"B1 pd RP1 {gun}")


@pytest.mark.rule("DEF-23", "DEF-5")
def test_an_adfc_covers_a_ship_in_the_burst_from_outside_it():
    battle = bolt(ship("B1", (5, 0)), ship("B2", (10, 0), "pds", "adfc"), dice={"fire B2": "6"})
    assert battle.do("defence", "B2 adfc escort B1", "B2 pd RP1")["RP1"].strength == 2


@pytest.mark.rule("DEF-23")
@pytest.mark.parametrize(("gun", "faces", "left"), [("beam3", "5 6>6? 6", 1), ("kgun2", "4", 2), ("kgun2", "3", 3)])
def test_anti_ship_fire_at_a_bolt_counts_sixes_or_hits_once(gun, faces, left):
    battle = bolt(ship("B1", (0, -4), "fcs", gun), dice={"fire B1": faces})
    assert battle.do("activation", "B1 fire RP1")["RP1"].strength == left


@pytest.mark.rule("ATK-7", "ATK-8")
@pytest.mark.parametrize(("length", "left"), [(1, 2), (0, 1)])
@pytest.mark.other_dice_show_1
def test_fighters_weaken_a_bolt_on_sixes_or_fives_when_close_and_unharmed(length, left):
    battle = bolt(group("BF1", (length, 0)), dice={"fire BF1": "4 5 6>6?", "blast BF1": "6? 6?"})
    battle.do("attacks", "BF1 attack RP1").do("activation", "BF1 fire")
    assert (battle["RP1"].strength, battle["BF1"].strength) == (left, 6)


@pytest.mark.rule("DEF-10", "GEO-4")
@pytest.mark.parametrize(("start", "mounts"), [((0, -10), "pulser-b"), ((0, 10), "pulser-a pulser-b")])
@pytest.mark.other_dice_show_1
def test_a_group_that_ends_on_the_ship_is_in_the_arc_that_it_flew_in_from(start, mounts):
    battle = Skirmish(ship("B1", (0, 0), "pulser F", "pulser all"), group("RF1", start))
    for _ in range(2):  # in the second turn it is already there
        battle.fly("RF1 close B1").do("attacks", "RF1 attack B1")
        assert [str(order) for order in battle.draft("defence", "B1 pd RF1")] == [f"B1 pd RF1 {mounts}"]
        battle.end_turn()
