import pytest

from bot.games.campaign.events import RoundFought, Stranded
from tests.games.campaign.front import Front, battle, fleet

TABLE = {
    2: (15, 15, 20, 20, 25, 25),
    3: (15, 20, 20, 25, 25, 30),
    4: (20, 20, 25, 25, 30, 30),
    5: (20, 25, 25, 30, 30, 35),
    6: (25, 25, 30, 30, 35, 35),
    7: (25, 30, 30, 35, 35, 40),
    8: (30, 30, 35, 35, 40, 40),
}


def fire(front, *lines):
    """The attacker's and the defender's, in the next round."""
    return front.do("forces", *lines).events(RoundFought)[-1].fire


def force(front, *lines):
    return fire(front, *lines)[0].force


@pytest.mark.rule("5H.27")
def test_a_force_has_only_one_squadron_but_may_have_a_flotilla_too():
    front = Front(K=[fleet(507, "DN, 5xD7", 6, 3, flotillas=[2, 1])], Z=[fleet(507, "FF")], other_dice=3)
    assert front.refusal("forces", "K1 force DN, 5xD7, KH1, KH2").startswith("5H.27")
    assert front.refusal("forces", "K1 force DN, 5xD7, KP1, KP2").startswith("CW-22")
    best = force(front)
    assert (best.squadrons, best.compot) == ((("KH1", 6), ("KP1", 2)), 12 + 40 + 9 + 4)


@pytest.mark.rule("5H.27")
def test_allies_have_one_squadron_between_them():
    ours = {"K": [fleet(902, "DN, 2xD7", 2)], "L": [fleet(902, "D7", 2)]}
    front = Front(**ours, Z=[fleet(902, "FF")], other_dice=3)
    assert front.refusal("forces", "K1 force DN, 2xD7, Lyran D7, KH1, LH1").startswith("5H.27")
    assert len(force(front).squadrons) == 1


@pytest.mark.rule("5H.41")
def test_the_force_itself_must_carry_the_whole_squadron():
    front = Front(
        K=[fleet(507, "DN, 2xD7, F5, SCS", 5), fleet(507, "B10"), fleet(505, "D7", 1)],
        Z=[fleet(507, "FF")],
        other_dice=3,
    )
    for ships in ("DN, D7", "DN, D7, SCS", "DN, D7, B10"):
        assert front.refusal("forces", f"K1 force {ships}, KH1").startswith("5H.41")
    assert front.refusal("forces", "K1 force DN, D7, KH2").startswith("5H.31")
    assert force(front, "K1 force DN, D7, F5, KH1").compot == 12 + 8 + 5 + 7


@pytest.mark.rule("5H.41", "5H.25")
def test_between_rounds_fighters_pass_to_a_carrier_that_has_lost_its_own():
    front = battle("CVH, 2xD7", "DN", 4, other_dice=3).dealt(K1=3).do("losses", "K1 take 3 fighters")
    assert front.asked() == ["KH1"]
    front.close("KH1 transfer 3 to K1")
    assert force(front).compot == 10 + 8 + 16 + 1


@pytest.mark.rule("5H.42")
@pytest.mark.parametrize("fighters", [1, 6])
def test_any_part_of_a_squadron_takes_one_slot_of_command(fighters):
    front = battle("8xD5", "FF", fighters, other_dice=3)
    assert front.refusal("forces", "K1 force 7xD5, KH1").startswith("5H.42")
    assert front.refusal("forces", "K1 force KH1").startswith("5H.42")
    assert force(front, "K1 force 6xD5, KH1").slots == 6


@pytest.mark.rule("5H.42")
def test_an_empty_squadron_takes_no_slot_and_a_weak_one_is_left_out_of_the_best_force():
    assert force(battle("8xD5", "FF", 0, other_dice=3), "K1 force 7xD5, KH1").compot == 49
    assert force(battle("8xD5", "FF", 4, other_dice=3)).compot == 49
    assert force(battle("8xD5", "FF", 6, other_dice=3)).compot == 42 + 9


@pytest.mark.rule("5H.12", "CW-14")
def test_a_squadron_is_one_of_a_forces_three():
    assert force(battle("4xCV", "FF", other_dice=3)).compot == 40 + 18
    assert force(battle("4xCV", "FF", 6, other_dice=3), "K1 force 4xCV, KH1").compot == 40 + 12 + 9


@pytest.mark.rule("5H.23", "CW-6")
def test_out_of_supply_attack_is_halved_and_a_squadron_cannot_fight():
    front = Front(K=[fleet(510, "3xD7", 6)], Z=[fleet(510, "FF")], other_dice=3)
    assert front.refusal("forces", "K1 force 3xD7, KH1").startswith("5H.23")
    assert force(front).compot == 12


@pytest.mark.rule("5H.23", "CW-6")
@pytest.mark.parametrize(("start", "goal"), [(507, 510), (509, 507)])
def test_supply_at_the_start_of_the_turn_or_at_the_battle_is_enough(start, goal):
    front = Front(K=[fleet(start, "3xD7", 6)], Z=[fleet(goal, "FF")], other_dice=3).do("movement", f"K1 move {goal}")
    assert force(front).compot == 24 + 9


@pytest.mark.rule("5H.24c", "5H.13")
def test_each_fighter_absorbs_one_and_is_not_replaced():
    front = battle("3xD7", "DN", 6, other_dice=3).dealt(K1=4).do("losses", "K1 take KH1")
    assert (front["KH1"].strength, front.ships("K1"), front.table.combatants["K1"].carried) == (2, "3xD7", 0)
    assert front.do("retreat", "K1 retreat").turn(3).close()["KH1"].strength == 2


@pytest.mark.rule("5H.24b")
def test_fighters_stranded_by_damage_die_at_once_and_earn_no_minus_points():
    front = battle("3xD7", "DN", 6, other_dice=3).dealt(K1=12)
    assert front.refusal("losses", "K1 take D7, (D7)").startswith("5H.24")
    front.close("K1 take D7, (D7) anyway")
    assert (front["KH1"].strength, front.ships("K1"), front.table.combatants["K1"].carried) == (4, "2xD7", 0)


@pytest.mark.rule("5H.24b", "CW-17")
def test_directed_damage_strands_fighters_before_they_can_absorb_any():
    front = battle("D7, F5", "DN", 3, other_dice=3).dealt(K1=24).close("Z1 direct D7 kill")
    assert (front["KH1"].strength, sum(each.number for each in front.events(Stranded))) == (1, 2)
    assert front.table.combatants["K1"].carried == 0


@pytest.mark.rule("5H.24b", "5H.33")
def test_a_squadron_is_lost_with_its_ships_and_its_counter_is_used_again():
    front = Front(K=[fleet(507, "D7", 2), fleet(501, "D7")], Z=[fleet(507, "DN")], other_dice=3)
    front.dealt("K1 force D7", K1=12).turn(3).close("KH1 assign K2")
    assert (front.ships("K1"), front["KH1"].fleet, front["KH1"].strength) == (None, "K2", 0)


@pytest.mark.rule("CW-16")
def test_ordinary_fighters_with_no_berth_do_earn_minus_points():
    front = battle("CV, D7", "DN", other_dice=3).dealt(K1=10).do("losses", "K1 take CV")
    assert (front.shown("K1")["fighters"], front.table.combatants["K1"].carried) == (3, -3)


@pytest.mark.rule("5H.25")
@pytest.mark.parametrize(("carrier", "saved"), [("CVH", 3), ("Lyran CVH", 0), ("captured CVH", 0)])
def test_only_the_races_own_carriers_fighters_shelter_in_its_squadron(carrier, saved):
    front = battle(f"{carrier}, 2xD7", "DN", 0, L=[], other_dice=3).dealt(K1=10).do("losses", "K1 take CVH")
    assert (front["KH1"].strength, front.table.combatants["K1"].carried) == (saved, saved - 3)
    front.edit("Z1 remove", "K1 at 0501").turn(3).close("K1 repair all")
    assert front.shown("K1")["heavy_fighters"] + front["KH1"].strength == 6


@pytest.mark.rule("CW-13")
def test_battles_are_fought_side_by_side_each_led_by_the_largest_fleet():
    ours = [fleet(507, "D7"), fleet(507, "2xD7"), fleet(607, "D7"), fleet(707, "D7")]
    front = Front(K=ours, Z=[fleet(507, "BATS"), fleet(507, "FF"), fleet(607, "FF")], other_dice=3)
    assert front.refusal("forces", "K1 intensity 4").startswith("CW-13")
    assert front.asked() == ["K2", "K3", "Z2", "Z3"]
    assert [each.at for each in front.close().events(RoundFought)] == [507, 607]


@pytest.mark.rule("CW-14")
def test_a_rating_of_ten_gives_eleven_ships_under_one_of_the_three_best():
    front = battle("DN, D7C, D7, 12xD5", "FF", other_dice=3)
    assert front.refusal("forces", "K1 force DN, 11xD5").startswith("CW-14")
    assert front.refusal("forces", "K1 force 3xD5").startswith("CW-14")
    assert front.orders("K1 force D7, 8xD5")
    assert force(front).ships == "DN, D7C, D7, 8xD5"


@pytest.mark.rule("CW-14", "CW-2")
def test_bases_always_fight_and_a_group_joins_whole():
    front = Front(K=[fleet(507, "3CV, 9xD5"), fleet(507, "BATS, PDU")], Z=[fleet(507, "FF")], other_dice=3)
    assert "goes whole" in front.refusal("forces", "K1 force CV, D5")
    assert front.refusal("forces", "K1 force without PDU").startswith("CW-14")
    assert force(front, "K1 force 3CV, 6xD5").compot == 18 + 6 + 42 + 18 + 9


@pytest.mark.rule("CW-15")
@pytest.mark.parametrize("rating", TABLE)
@pytest.mark.parametrize("die", [1, 2, 3])
def test_every_cell_of_the_table(rating, die):
    hundred = "2xDN, 4xD7C, 5xD7"
    front = battle(hundred, hundred, dice={"combat K": str(die), "combat Z": str(die + 3)})
    both = fire(front, f"K1 intensity {rating // 2}", f"Z1 intensity {rating - rating // 2}")
    assert [each.damage for each in both] == [TABLE[rating][die - 1], TABLE[rating][die + 2]]


@pytest.mark.rule("CW-15")
def test_damage_rounds_to_the_nearest_with_halves_up():
    front = battle("2xF5", "D7C", other_dice=3)
    assert front.refusal("forces", "K1 intensity 5").startswith("CW-15")
    assert [each.damage for each in fire(front)] == [3, 2]  # a quarter of 10, and of 9
