import pytest

from tests.games.fullthrust.skirmish import Skirmish, group, ship


def gunnery(gun, at, kind="standard", **settings):
    return Skirmish(ship("B1", (0, 0), "fcs", gun), group("RF1", at, type=kind), **settings)


def kills(gun, length, *throws, kind="standard"):
    battles = (gunnery(gun, (0, length), kind, dice={"fire B1": faces, "damage B1": "6?"}) for faces in throws)
    return [6 - battle.do("activation", "B1 fire RF1")["RF1"].strength for battle in battles]


@pytest.mark.rule("DEF-13")
def test_a_gun_fires_at_an_idle_group_in_range_and_arc():
    assert kills("beam2", 24, "5") == [1]
    assert "a beam2 reaches 24" in gunnery("beam2", (0, 24.01)).refusal("activation", "B1 fire RF1")
    assert "it is in arc AS" in gunnery("beam2", (5, -1)).refusal("activation", "B1 fire RF1")


@pytest.mark.rule("DEF-13")
@pytest.mark.other_dice_show_1
def test_each_group_needs_a_fire_control():
    def battle(controls):
        return Skirmish(ship("B1", (0, 0), f"{controls} fcs", "2 beam1"), group("RF1", (0, 3)), group("RF2", (0, 4)))

    line = "B1 fire RF1 beam1-a, RF2 beam1-b"
    assert "needs 2 fire controls for that, and has 1" in battle(1).refusal("activation", line)
    assert battle(2).do("activation", line).thrown("fire B1") == 2


@pytest.mark.rule("DEF-14", "DEF-2")
@pytest.mark.parametrize(
    ("gun", "killed"),
    [("beam1", [0, 1, 2, 3, 4]), ("beam2", [0, 1, 1, 2, 2]), ("beam3", [0, 0, 1, 1, 2]), ("beam4", [0, 0, 1, 1, 1])],
)
@pytest.mark.other_dice_show_1
def test_h5_a_beam_adds_its_class_to_the_defence_level(gun, killed):
    assert kills(gun, 5, "4", "5", "6", "6>5?", "6>6?") == killed


@pytest.mark.rule("DEF-14")
@pytest.mark.other_dice_show_1
def test_a_beam_rolls_its_usual_dice():
    fired = (gunnery("beam3", (0, length)).do("activation", "B1 fire RF1") for length in (12, 24, 36))
    assert [battle.thrown("fire B1") for battle in fired] == [3, 2, 1]


@pytest.mark.rule("DEF-14", "DEF-1")
@pytest.mark.parametrize(("gun", "kind"), [("beam5", "standard"), ("beam4", "heavy")])
def test_a_beam_that_would_pass_dl_four_cannot_fire(gun, kind):
    assert "can hit so small a target" in gunnery(gun, (0, 5), kind).refusal("activation", "B1 fire RF1")


@pytest.mark.rule("DEF-14", "DEF-19")
def test_a_needle_needs_a_six_for_one_kill():
    assert kills("needle", 12, "5", "6>6?") == [0, 1]


@pytest.mark.rule("DEF-18")
@pytest.mark.parametrize(("length", "needed"), [(6, 3), (12, 4), (18, 5), (24, 6)])
def test_h5_a_torpedo_needs_one_more(length, needed):
    assert kills("torpedo", length, str(needed - 1), str(needed)) == [0, 1]


@pytest.mark.rule("DEF-18")
def test_so_it_cannot_hit_fighters_in_its_last_band():
    assert "so small a target" in gunnery("torpedo", (0, 24.01)).refusal("activation", "B1 fire RF1")


@pytest.mark.rule("DEF-19")
def test_a_hit_kills_one_fighter_whatever_its_defence_level():
    assert kills("torpedo", 6, "3", "6>6?") == kills("torpedo", 6, "3", "6>6?", kind="heavy") == [1, 1]


@pytest.mark.rule("DEF-21")
def test_at_point_blank_a_class_one_beam_scores_as_normal_in_anti_ship_mode_too():
    assert kills("beam1", 0.5, "4", "6>4") == [1, 3]
    assert kills("beam1", 0.5, "4", "6>4", kind="heavy") == [0, 2]


@pytest.mark.rule("DEF-22")
def test_at_point_blank_other_guns_fire_as_at_one_mu_in_any_arc():
    assert kills("beam2 F", -0.5, "4 4", "5 5") == kills("beam2 F", 1, "4 4", "5 5") == [0, 2]
    assert kills("torpedo F", -0.5, "2", "3") == [0, 1]
    assert "aft arc" in gunnery("beam2 F", (0, -0.51)).refusal("activation", "B1 fire RF1")


@pytest.mark.rule("DEF-22")
@pytest.mark.other_dice_show_1
def test_point_blank_frees_arcs_against_salvoes_but_not_ships(inbound):
    battle = inbound((0, -0.5), ship("B1", (0, 0), "fcs", "beam2 F"), ship("R2", (0, -0.5)))
    assert "aft arc" in battle.refusal("activation", "B1 fire R2")
    assert battle.do("activation", "B1 fire RS1").thrown("fire B1") == 2


@pytest.mark.rule("DEF-9")
def test_a_scattergun_meets_fighters_only_as_point_defence():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "scattergun"), ship("R1", (0, 5)), group("RF1", (0, 3)))
    assert battle.draft("defence", "B1 pd RF1")
    assert "so small a target" in battle.refusal("activation", "B1 fire RF1 scattergun")


@pytest.mark.rule("DEF-18", "DEF-19")
@pytest.mark.parametrize(("face", "kills"), [("3", 0), ("4", 1), ("6", 1)])
def test_a_class_2_torpedo_needs_2_more_and_kills_one(face, kills):
    battle = Skirmish(ship("B1", (0, 0), "fcs", "torpedo2"), group("RF1", (0, 6)), dice={"fire B1": face})
    assert battle.do("activation", "B1 fire RF1 torpedo2")["RF1"].strength == 6 - kills


@pytest.mark.rule("DEF-18")
def test_a_class_2_torpedo_is_one_hit_of_2d6_for_twice_the_points():
    dice = {"fire B1": "2", "damage B1": "3 5"}
    firers = ship("B1", (0, 0), "fcs", "torpedo2"), ship("B2", (0, 90), "fcs", "2 torpedo")
    battle = Skirmish(*firers, ship("R1", (0, 6), armour=9), dice=dice)
    assert battle.do("activation", "B1 fire R1").damage("R1") == (4, 4)
    assert battle["B1"].points == battle["B2"].points
