import math

import pytest

from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship


def fighter_dice(strength, length):
    battle = Skirmish(group("BF1", (0, 0), strength), ship("R1", (length, 0)))
    if not battle.asked("attacks"):
        return 0
    return battle.do("attacks", "BF1 attack R1").end_turn().thrown("fire BF1")


def can_fire(gun, bearing, course=12):
    at = (10 * math.sin(math.radians(bearing)), 10 * math.cos(math.radians(bearing)))
    return Skirmish(ship("B1", (0, 0), "fcs", gun, course=course), ship("R1", at)).asked("activation") == ["B1"]


@pytest.mark.rule("GEO-1")
@pytest.mark.parametrize(("length", "shown"), [(2.004, "2.0 mu, 6 dice"), (2.006, "2.01 mu, 5 dice")])
@pytest.mark.other_dice_show_1
def test_the_figure_shown_is_the_figure_judged(length, shown):
    battle = Skirmish(group("BF1", (0, 0)), ship("R1", (length, 0)))
    assert battle.described("attacks", "BF1 attack R1").startswith(shown)
    battle.do("attacks", "BF1 attack R1").do("activation", "BF1 fire")
    assert shown.replace(",", ":") in GAME.display.narrate(battle.view(), battle.logged_events[-1].event).working[0]


@pytest.mark.rule("GEO-2")
@pytest.mark.parametrize(("strength", "length", "dice"), [(6, 2, 6), (6, 2.01, 5), (4, 8, 1), (4, 8.01, 0)])
@pytest.mark.other_dice_show_1
def test_a_fighter_band_edge_is_in_the_nearer_band(strength, length, dice):
    assert fighter_dice(strength, length) == dice


@pytest.mark.rule("GEO-2")
@pytest.mark.parametrize(
    ("gun", "length", "face", "damage"),
    [("beam2", 12, "4 4", 2), ("beam2", 12.01, "4 4?", 1), ("torpedo", 6, "2", 1), ("torpedo", 6.01, "2", 0)],
)
@pytest.mark.other_dice_show_1
def test_a_ships_band_edge_is_in_the_nearer_band(gun, length, face, damage):
    battle = Skirmish(ship("B1", (0, 0), "fcs", gun), ship("R1", (0, length)), dice={"fire B1": face})
    assert battle.do("activation", "B1 fire R1").damage("R1") == (0, damage)


@pytest.mark.rule("GEO-3")
def test_contact_and_point_blank_reach_half_an_mu():
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (0.5, 0)), ship("R1", (0, 0.5)))
    assert battle.draft("attacks", "BF1 dogfight RF1")
    assert battle.do("attacks", "BF1 attack R1")["BF1"].attack.manner == "close"


@pytest.mark.rule("GEO-3")
def test_anything_further_is_neither():
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (0.51, 0)), ship("R1", (0, 0.51)))
    assert "it is 0.51 mu away, and contact is 0.5" in battle.refusal("attacks", "BF1 dogfight RF1")
    assert "needs point blank" in battle.refusal("attacks", "BF1 attack R1 close")
    assert battle.do("attacks", "BF1 attack R1")["BF1"].attack.manner == "ranged"


@pytest.mark.rule("GEO-4")
@pytest.mark.parametrize(
    ("bearing", "arcs"),
    [
        (30, ["F", "FS"]),
        (90, ["FS", "AS"]),
        (150, ["AS"]),
        (210, ["AP"]),
        (270, ["AP", "FP"]),
        (330, ["F", "FP"]),
        (29.9, ["F"]),
        (30.1, ["FS"]),
    ],
)
def test_a_target_on_an_arc_line_is_in_both_arcs(bearing, arcs):
    assert [arc for arc in ("F", "FS", "AS", "AP", "FP") if can_fire(f"beam2 {arc}", bearing)] == arcs


@pytest.mark.parametrize(("course", "arc"), [(3, "F"), (1, "FS"), (11, "AS"), (7, "AP"), (5, "FP")])
def test_arcs_turn_with_the_ship(course, arc):
    assert [each for each in ("F", "FS", "AS", "AP", "FP") if can_fire(f"beam2 {each}", 90, course)] == [arc]


def test_nothing_fires_aft_even_from_an_all_round_mount():
    assert not can_fire("beam2 all", 180)
    assert can_fire("beam2 all", 149)


@pytest.mark.rule("ATK-1")
@pytest.mark.other_dice_show_1
def test_h1_six_fighters_lose_a_die_a_band():
    assert [fighter_dice(6, length) for length in (1, 3, 5, 7, 9, 11, 13)] == [6, 5, 4, 3, 2, 1, 0]


@pytest.mark.rule("ATK-1")
@pytest.mark.other_dice_show_1
def test_h2_four_fighters_reach_eight():
    assert [fighter_dice(4, length) for length in (1, 3, 5, 7, 9)] == [4, 3, 2, 1, 0]
