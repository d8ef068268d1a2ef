"""Losses, directed damage, retreat and what follows a battle."""

import pytest

from bot.games.campaign.events import BattleEnded, Captured, Lost, RoundFought
from tests.games.campaign.front import Front, battle, fleet


@pytest.mark.rule("CW-16")
@pytest.mark.parametrize(("damage", "left"), [(20, "(BATS)"), (21, None)])
def test_a_battle_station_has_compot_18_and_dies_to_21(damage, left):
    front = battle("DN", "BATS", other_dice=3)
    assert front.shown("Z1")["compot"] == 18
    assert front.dealt(Z1=damage).do("losses").ships("Z1") == left
    assert front["K"].points == (0 if left else 3)


@pytest.mark.rule("CW-16")
@pytest.mark.parametrize(
    ("damage", "ships", "carried", "next_round"), [(3, "2xD7", 3, 3 + 3), (6, "(D7), D7", -2, 3 - 2)]
)
def test_what_is_left_or_overpaid_carries_into_the_next_round(damage, ships, carried, next_round):
    front = battle("2xD7", "DN", other_dice=3).dealt(K1=damage).do("losses")
    assert (front.ships("K1"), front.table.combatants["K1"].carried) == (ships, carried)
    combatant = front.do("forces").table.combatants["K1"]
    assert combatant.damage_to_take + combatant.carried == next_round


@pytest.mark.rule("CW-16")
def test_losses_fall_only_within_the_force():
    front = battle("DN, D7C, D7, F5", "DN", other_dice=3).dealt("K1 force DN", K1=40).do("losses", "K1 take F5")
    assert (front.ships("K1"), front.table.combatants["K1"].carried) == ("D7C, D7, F5", 0)


@pytest.mark.rule("CW-16")
@pytest.mark.parametrize(
    ("habit", "ships", "fighters"),
    [("spread", "(D7), D7, F5", 3), ("fighters first", "2xD7, (F5)", 0), ("sacrifice", "2xD7", 3)],
)
def test_the_habits(habit, ships, fighters):
    front = battle("2xD7, F5", "DN", 3, other_dice=3).dealt(K1=8).do("losses", f"K1 take {habit}")
    assert (front.ships("K1"), front["KH1"].strength) == (ships, fighters)


@pytest.mark.rule("CW-17")
@pytest.mark.parametrize(
    ("ours", "aim", "cost", "left"),
    [
        ("DN", "D7", 16, "DN, (D7)"),
        ("DN", "D7 kill", 24, "DN"),
        ("DN", "DN else D7 kill", 24, "DN"),
        ("FAL", "D7", 8, "DN, (D7)"),
        ("2xFAL", "D7 kill", 10 + 2 * 2, "DN"),
        ("(FAL)", "D7", 16, "DN, (D7)"),
    ],
)
def test_directed_damage_costs_double_or_a_maulers_one_for_one(ours, aim, cost, left):
    assert (
        battle(ours, "DN, D7", other_dice=3)
        .dealt(Z1=cost - 1)
        .refusal("directed", f"K1 direct {aim}")
        .startswith("CW-17")
    )
    front = battle(ours, "DN, D7", other_dice=3).dealt(Z1=cost + 1).close(f"K1 direct {aim}")
    assert (front.ships("Z1"), front.table.combatants["Z1"].damage_to_take) == (left, 1)


@pytest.mark.rule("CW-17")
def test_a_carrier_is_hit_only_with_its_escorts_or_after_them():
    front = battle("DN", "3CV", other_dice=3).dealt(Z1=42)
    assert front.refusal("directed", "K1 direct CV").startswith("CW-17")
    assert front.close("K1 direct 3CV").ships("Z1") == "(CV)+(MEC)+(EFF)"
    assert (
        battle("DN", "CV+(MEC)+(EFF)", other_dice=3).dealt(Z1=20).close("K1 direct CV").ships("Z1")
        == "(CV)+(MEC)+(EFF)"
    )


@pytest.mark.rule("CW-17", "CW-16")
def test_the_attacker_directs_first_and_the_defender_takes_losses_first():
    front = battle("2xD7", "2xD7", other_dice=3).dealt(K1=24, Z1=24).close("Z1 direct D7", "K1 direct D7")
    front.close("K1 take spread", "Z1 take spread")
    assert [each.lead for each in front.events(Lost)] == ["Z1", "K1", "Z1", "K1"]


@pytest.mark.rule("CW-18")
def test_the_defender_retreats_first_one_hex_towards_supply_and_leaves_its_base():
    front = battle("DN", "DN", other_dice=3)
    assert front.refusal("retreat", "Z1 retreat to 0509").startswith("CW-18")
    front.close("K1 retreat", "Z1 retreat")
    assert (front["K1"].at, front["Z1"].at, front.events(BattleEnded)[0].holder) == (507, 508, "Coalition")
    front = Front(K=[fleet(507, "DN")], Z=[fleet(507, "DN"), fleet(507, "BATS")], other_dice=3).do(
        "retreat", "Z1 retreat"
    )
    assert front.asked() == ["K1", "Z2"]


@pytest.mark.rule("CW-18")
@pytest.mark.parametrize(
    ("line", "theirs", "goes"),
    [
        ("if weaker", "D7", False),
        ("if weaker", "D7C", True),
        ("if outgunned", "DN", False),
        ("if outgunned", "2xD5", True),
    ],
)
def test_a_retreat_on_a_condition(line, theirs, goes):
    assert (battle("D7", theirs, other_dice=3).dealt().do("retreat", f"K1 retreat {line}")["K1"].at != 507) == goes


@pytest.mark.rule("CW-18")
def test_the_attacker_must_go_after_six_rounds():
    front = battle("F5", "SB", combat={"table": dict.fromkeys(range(2, 9), [0] * 6)}, other_dice=3).until("retrograde")
    assert (len(front.events(RoundFought)), front["K1"].at) == (6, 506)


@pytest.mark.rule("CW-19", "5H.23")
@pytest.mark.parametrize(("dice", "ships"), [("1 1", "DN, captured (D7)"), ("1 2", "DN")])
def test_a_two_captures_the_last_ship_destroyed_and_it_carries_no_fighters(dice, ships):
    front = (
        battle("DN", "F5, D7", dice={"capture K": dice}, other_dice=3)
        .dealt(Z1=20)
        .do("losses", "Z1 take F5, (F5), D7, (D7)")
    )
    assert (front.ships("K1"), front.shown("K1")["capacity"]) == (ships, 2)
    assert len(front.events(Captured)) == ("captured" in ships)


@pytest.mark.rule("CW-20")
def test_a_supplied_attacker_may_pull_back_to_a_supply_point():
    front = Front(
        K=[fleet(507, "DN"), fleet(506, "D7"), fleet(510, "DN")], Z=[fleet(507, "FF"), fleet(510, "FF")], other_dice=3
    )
    front.dealt(Z1=6, Z2=6)
    for line in ("K1 retrograde 0504", "K2 retrograde 0501", "K3 retrograde 0501"):
        assert front.refusal("retrograde", line).startswith("CW-20")
    assert front.close("K1 retrograde 0501")["K1"].at == 501


@pytest.mark.rule("CW-22")
def test_a_pf_costs_one_rides_its_own_links_and_is_two_in_attack_and_defence():
    front = Front(K=[fleet(507, "2xD7", 4, flotillas=[0])], Z=[fleet(507, "DN")], other_dice=3)
    assert front.refusal("production", "KP1 buy 5").startswith("5H.24")
    assert (front.close("KP1 buy 4")["K"].ep, front.shown("KP1")["compot"]) == (96, 8)
    assert front.dealt(K1=6).do("losses", "K1 take KP1")["KP1"].strength == 1
