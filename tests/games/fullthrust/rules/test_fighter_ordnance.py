import pytest

from bot.core.errors import Ambiguous, Refusal, Unreadable
from bot.games.fullthrust.events import CaughtInBlast
from tests.games.fullthrust.skirmish import Skirmish, group, ship


def armed(load, length, *systems, strength=6, type="standard", dice=None, options=None, **design):
    units = group("BF1", (0, 0), strength, f"{type} with {load}"), ship("R1", (0, length), *systems, **design)
    return Skirmish(*units, dice=dice, options=options or {})


def strike(battle, line):
    return battle.do("attacks", f"BF1 attack {line}").end_turn()


@pytest.mark.rule("ORD-1")
@pytest.mark.other_dice_show_1
def test_each_ordnance_attack_spends_one_factor_and_no_attack_factor():
    battle = strike(armed("2 missile", 3, strength=4, options={"attack_factors": 2}), "R1 with missile")
    assert (battle["BF1"].stores, battle["BF1"].factors, battle.thrown("fire BF1")) == ({"missile": 1}, 2, 4 * 3)
    strike(battle, "R1 with missiles")
    assert "no missile left" in battle.refusal("attacks", "BF1 attack R1 with missile")
    assert strike(battle, "R1")["BF1"].factors == 1


@pytest.mark.rule("ORD-1")
@pytest.mark.other_dice_show_1
def test_a_group_makes_one_attack_a_turn_standard_or_ordnance():
    battle = armed("missile", 2).do("attacks", "BF1 attack R1 with missile", "BF1 attack R1").end_turn()
    assert (battle.thrown("fire BF1"), battle["BF1"].stores) == (6, {"missile": 1})


@pytest.mark.rule("ORD-1")
@pytest.mark.other_dice_show_1
def test_an_exhausted_group_and_interceptors_may_still_fire_ordnance():
    battle = strike(armed("missile", 2, options={"attack_factors": 1}), "R1")
    assert "no attack factors left" in battle.refusal("attacks", "BF1 attack R1")
    assert strike(battle, "R1 with missile").thrown("fire BF1 missile") == 18
    assert strike(armed("missile", 2, type="interceptor"), "R1 with missile").thrown("fire BF1") == 18


@pytest.mark.rule("ORD-1")
@pytest.mark.other_dice_show_1
def test_landing_reloads():
    battle = Skirmish(ship("B1", (0, 0), "hangar", fighters=["standard with missile"]), ship("R1", (0, 5)))
    assert strike(battle.do("orders", "B1 launch"), "R1 with missile")["BF1"].stores == {}
    assert battle.fly("BF1 land B1")["BF1"].stores == {"missile": 1}


@pytest.mark.rule("ORD-1", "SEQ-12")
def test_an_attack_that_lapses_spends_nothing():
    units = ship("B1", (0, 0), "fcs", "beam1"), group("BF1", (0, 0), 6, "standard with missile")
    battle = Skirmish(*units, ship("R1", (0, 2), hull=1), ship("R2", (0, 90)), dice={"fire B1": "4"})
    battle.do("attacks", "BF1 attack R1 with missile").do("activation", "B1 fire R1").end_turn()
    assert battle["BF1"].stores == {"missile": 1}


@pytest.mark.rule("ORD-2")
@pytest.mark.parametrize(
    ("load", "price"),
    [("missile", 4), ("2 missile", 12), ("3 missile", 12), ("4 missile", 24), ("2 torpedo-sr + 3 missile", 24)],
)
def test_a_load_takes_the_smallest_rack_that_holds_it(load, price):
    assert armed(load, 2)["BF1"].points_each == 3 + price


@pytest.mark.rule("ORD-2")
def test_rack_prices_are_an_option_and_are_scored():
    battle = armed("3 missile", 2, "pds", options={"rack_points": [1, 2, 3]}, dice={"fire R1": "4"})
    assert battle.do("defence", "R1 pd BF1").table.sides["Red"].score == 3 + 2


@pytest.mark.rule("ORD-2", "ORD-3", "ORD-7", "ORD-8")
@pytest.mark.parametrize(
    ("store", "most"),
    [
        ("missile", 6),
        *[("torpedo-sr", 4), ("torpedo-er", 3), ("torpedo-lr", 2), ("torpedo-elr", 1)],
        *[("torpedo-sr-light", 8), ("torpedo-er-light", 6), ("torpedo-lr-light", 4), ("torpedo-elr-light", 2)],
        *[("torpedo-sr-mini", 16), ("torpedo-er-mini", 12), ("torpedo-lr-mini", 8), ("torpedo-elr-mini", 4)],
        *[("salvo-1", 1), ("salvo-1-er", 1), ("salvo-half", 2), ("salvo-half-er", 2), ("salvo-mini", 6)],
    ],
)
def test_six_hardpoints_hold_so_many_and_no_more(store, most):
    assert armed(f"{most} {store}", 2)["BF1"].stores == {store: most}
    with pytest.raises(Refusal, match="hardpoints"):
        armed(f"{most + 1} {store}", 2)


@pytest.mark.rule("ORD-3")
@pytest.mark.parametrize(("length", "dice"), [(6, 3), (6.01, 2), (12, 2), (12.01, 1), (18, 1)])
@pytest.mark.other_dice_show_1
def test_each_fighters_missiles_roll_as_a_submunition_pack(length, dice):
    assert strike(armed("missile", length, strength=2), "R1 with missile").thrown("fire BF1") == 2 * dice


@pytest.mark.rule("ORD-3")
def test_missiles_ignore_screens_reroll_sixes_and_take_no_type_bonus():
    battle = armed("missile", 2, "screen2", strength=1, type="attack", armour=9, dice={"fire BF1": "3 4 6>5"})
    assert strike(battle, "R1 with missile").damage("R1") == (3, 1)
    assert "BF1 missile → R1, 2.0 mu: 3 dice through screens [3 4 6→5] 4 damage" in battle.said()


@pytest.mark.rule("ORD-3")
@pytest.mark.parametrize(("type", "left"), [("standard", 4), ("heavy", 5)])
def test_missiles_meet_a_groups_own_defence_level(type, left):
    units = group("BF1", (0, 0), 1, "standard with missile"), group("RF1", (0, 5), 6, type)
    assert strike(Skirmish(*units, dice={"fire BF1": "3 4 5"}), "RF1 with missile")["RF1"].strength == left


@pytest.mark.rule("ORD-3", "ATK-7", "ATK-8")
@pytest.mark.parametrize(("length", "kills", "blasts"), [(5, 2, 0), (0, 4, 1)])
@pytest.mark.other_dice_show_1
def test_missiles_score_against_a_salvo_as_a_submunition_pack_does(inbound, length, kills, blasts):
    units = ship("B1", (1, 0)), group("BF1", (length, 0), 1, "standard with missile")
    battle = inbound((0, 0), *units, dice={"fire BF1": "3 4 5"}).do("attacks", "BF1 attack RS1 with missile")
    battle.do("activation", "BF1 fire")
    assert (battle["RS1"].strength, len(battle.told(CaughtInBlast))) == (6 - kills, blasts)


@pytest.mark.rule("ORD-4")
@pytest.mark.parametrize(("store", "band"), [("sr", 2), ("er", 3), ("lr", 4), ("elr", 6)])
@pytest.mark.other_dice_show_1
def test_a_torpedo_needs_one_more_in_each_of_five_bands(store, band):
    for bands in range(1, 6):
        for length in ((bands - 1) * band + 0.51, bands * band):
            battle = armed(f"torpedo-{store}", length, dice={"fire BF1": "1 2 3 4 5 6"})
            assert strike(battle, "R1 with torpedo").thrown("damage BF1") == 6 - bands
    refusal = armed(f"torpedo-{store}", 5 * band + 0.01).refusal("attacks", "BF1 attack R1 with torpedo")
    assert f"reaches {5 * band}" in refusal


@pytest.mark.rule("ORD-4")
@pytest.mark.other_dice_show_1
def test_torpedoes_ignore_screens_and_each_is_halved_against_armour():
    battle = armed("torpedo-sr", 2, "screen2", armour=20, dice={"fire BF1": "2 6", "damage BF1": "5 3"})
    assert strike(battle, "R1 with torpedo-sr").damage("R1") == (3 + 2, 2 + 1)


@pytest.mark.rule("ORD-4")
def test_torpedoes_are_for_ships_only():
    battle = Skirmish(group("BF1", (0, 0), 6, "torpedo"), group("RF1", (0, 1)))
    assert "only ships" in battle.refusal("attacks", "BF1 attack RF1 with torpedo")


@pytest.mark.rule("ORD-5")
def test_a_close_torpedo_always_hits_and_a_six_destroys_the_named_system():
    battle = armed("torpedo-sr", 0.5, "3 fcs", strength=3, dice={"fire BF1": "1 5 6", "damage BF1": "6 6 2"})
    strike(battle, "R1 with torpedo-sr close fcs")
    assert (battle.damage("R1"), battle.lost("R1")) == ((0, 14), ["fcs-a"])
    assert "BF1 makes a close attack on R1 with torpedo-sr, aiming at its fcs" in battle.said()


@pytest.mark.rule("ORD-3", "ORD-5")
def test_only_a_close_torpedo_can_be_aimed_at_a_system():
    assert "point blank" in armed("torpedo-sr", 0.51, "fcs").refusal("attacks", "BF1 attack R1 with torpedo fcs")
    assert "can't be aimed" in armed("missile", 0, "fcs").refusal("attacks", "BF1 attack R1 with missile fcs")


@pytest.mark.rule("ORD-6")
@pytest.mark.parametrize(("suffix", "damage"), [("", 21), ("-light", 1 + 1 + 2 + 2 + 3 + 3), ("-mini", 6)])
@pytest.mark.other_dice_show_1
def test_warheads_deal_a_d6_a_d3_or_one(suffix, damage):
    battle = armed(f"torpedo-sr{suffix}", 0, dice={"damage BF1": "1? 2? 3? 4? 5? 6?"})
    assert strike(battle, "R1 with torpedo").damage("R1") == (0, damage)


@pytest.mark.rule("ORD-8", "SEQ-4")
@pytest.mark.parametrize(
    ("store", "reach", "damage"),
    [("1", 24, 6 + 3), ("1-er", 36, 3 + 2), ("half", 24, 3 + 2), ("half-er", 36, 2), ("mini", 24, 2)],
)
def test_each_salvo_has_its_range_and_warhead(store, reach, damage):
    battle = armed(f"salvo-{store}", reach, dice={"missiles BS1": "2", "damage BS1": "6? 3?"})
    assert f"reach {reach}" in battle.refusal("orders", f"BF1 salvo 0,{reach}.01")
    battle.do("orders", "BF1 salvo R1")
    assert [each.step for each in battle.logged_events if getattr(each.event, "salvo", "") == "BS1"] == ["2A"]
    assert (battle.end_turn().damage("R1"), battle["BF1"].stores) == ((0, damage), {})


@pytest.mark.rule("ORD-8", "DEF-23")
def test_a_fighter_salvo_has_one_missile_a_fighter_less_those_shot_down():
    battle = armed("salvo-mini", 20, "pds", strength=4, dice={"missiles BS1": "6", "fire R1": "4"})
    assert battle.do("orders", "BF1 salvo R1").do("defence", "R1 pd BS1").end_turn().damage("R1") == (0, 4 - 1)


@pytest.mark.rule("ORD-1", "ORD-8")
@pytest.mark.other_dice_show_1
def test_a_salvo_is_the_groups_one_attack_and_is_written_in_1a():
    battle = armed("2 salvo-mini", 2).do("orders", "BF1 salvo 0,2", "BF1 salvo 0,3")
    assert (list(battle.table.markers), battle["BF1"].stores) == (["BS1"], {"salvo-mini": 1})
    assert "already fired" in battle.refusal("attacks", "BF1 attack R1")
    assert "with the movement orders" in battle.end_turn().refusal("attacks", "BF1 attack R1 with salvo")


@pytest.mark.other_dice_show_1
def test_a_torpedo_group_has_one_standard_torpedo_and_dogfights_on_sixes():
    battle = Skirmish(group("BF1", (0, 0), 6, "torpedo"), group("RF1", (0, 0)), dice={"fire BF1": "4 5 6"})
    assert (battle["BF1"].stores, 6 * battle["BF1"].points_each) == ({"torpedo-sr": 1}, 36)
    assert battle.do("attacks", "BF1 dogfight RF1").end_turn()["RF1"].strength == 5


def test_ordnance_that_is_unclear_out_of_range_or_not_carried_is_refused():
    battle = armed("torpedo-sr + torpedo-lr + missile", 18.01)
    assert "Say which" in battle.refusal("attacks", "BF1 attack R1 with torpedo", kind=Ambiguous)
    assert "no such ordnance" in battle.refusal("attacks", "BF1 attack R1 with salvo", kind=Unreadable)
    assert "reaches 18" in battle.refusal("attacks", "BF1 attack R1 with missile")
    assert "has none ready" in battle.refusal("orders", "BF1 salvo R1")
