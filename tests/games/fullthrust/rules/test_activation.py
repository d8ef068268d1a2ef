import pytest

from bot.games.fullthrust.events import CraftHit, HeldFire, Lapsed, ShipHit
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship


def gunboat(tag, at, **design):
    return ship(tag, at, "fcs", "beam1", course=3 if tag[0] == "B" else 9, **design)


def escorted(*systems, **settings):
    """BF1 escorts B1, and has declared fire at R1."""
    units = ship("B1", (0, 0), *systems, hull=1, course=3), group("BF1", (0, 0), escorts="B1"), gunboat("R1", (2, 0))
    return Skirmish(*units, **settings).do("attacks", "BF1 attack R1")


@pytest.mark.rule("SEQ-10")
@pytest.mark.other_dice_show_1
def test_the_winner_starts_sides_alternate_and_a_side_with_nothing_left_is_skipped():
    blue = [gunboat(f"B{number}", (0, number)) for number in (1, 2, 3)]
    battle = Skirmish(*blue, gunboat("R1", (5, 0)), dice={"initiative Red": "6"})
    asked = []
    for line in ("R1 fire B1", "B3 fire R1", "B1 fire R1", "B2 fire R1"):
        asked.append(battle.asked("activation"))
        battle.do("activation", line)
    assert asked == [["R1"], ["B1", "B2", "B3"], ["B1", "B2"], ["B2"]]
    assert battle.table.stage == "repairs"


@pytest.mark.rule("SEQ-10")
def test_three_sides_activate_in_initiative_order():
    ships = gunboat("B1", (0, 0)), gunboat("B2", (0, 1)), gunboat("R1", (5, 0)), gunboat("G1", (5, 1))
    battle = Skirmish(*ships, dice={"initiative Green": "4"}).end_turn()
    assert [each.ship for each in battle.told(HeldFire)] == ["B1", "G1", "R1", "B2"]


@pytest.mark.rule("SEQ-10")
def test_ships_groups_dogfights_and_salvoes_are_all_units(inbound):
    groups = group("BF1", (40, 0)), group("RF1", (40, 0)), group("RF2", (0, 2))
    battle = inbound((0, 0), ship("B1", (0, 0)), gunboat("R2", (5, 0)), *groups, dice={"initiative Red": "6"})
    battle.do("attacks", "RF1 dogfight BF1", "RF2 attack B1")
    assert sorted(battle.asked("activation")) == ["R2", "RF1", "RF2", "RS1"]


@pytest.mark.rule("SEQ-10")
def test_a_unit_with_no_legal_fire_cannot_be_activated_to_pass():
    battle = Skirmish(gunboat("B1", (0, 0)), gunboat("B2", (0, 50)), group("BF1", (4, 0)), gunboat("R1", (5, 0)))
    assert battle.asked("activation") == ["B1"]
    for line in ("B2 hold", "B2 fire", "BF1 fire"):
        assert "has nothing to fire at. You can activate: B1" in battle.refusal("activation", line)


@pytest.mark.rule("SEQ-10")
def test_holding_fire_spends_the_ships_activation():
    battle = Skirmish(gunboat("B1", (0, 0)), gunboat("R1", (5, 0))).do("activation", "B1 hold")
    assert battle.asked("activation") == ["R1"]
    assert "has already had its activation" in battle.refusal("activation", "B1 fire R1")


@pytest.mark.rule("SEQ-10")
@pytest.mark.parametrize(("red", "line"), [("1", "BF1 fire"), ("6", "RF1 fire")])
@pytest.mark.other_dice_show_1
def test_either_side_may_activate_a_dogfight_once(red, line):
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (0, 0)), dice={"initiative Red": red})
    battle.do("attacks", "BF1 dogfight RF1").do("activation", line)
    assert (battle.thrown("fire BF1"), battle.thrown("fire RF1"), battle.table.stage) == (6, 6, "repairs")


@pytest.mark.rule("SEQ-11", "DEF-12")
@pytest.mark.other_dice_show_1
def test_an_escort_attacks_when_its_charge_activates():
    battle = escorted("fcs", "beam1")
    assert "is an escort, and attacks when B1 activates" in battle.refusal("activation", "BF1 fire")
    battle.do("activation", "B1 fire R1")
    assert [hit.firer for hit in battle.told(ShipHit)] == ["B1", "BF1"]


@pytest.mark.rule("SEQ-11")
@pytest.mark.other_dice_show_1
def test_a_charge_with_no_fire_of_its_own_activates_for_its_escort():
    battle = escorted()
    assert [(each.unit, each.forced) for each in GAME.rules.decisions(battle.reach("activation").state)] == [
        ("B1", True)
    ]
    assert battle.do("activation", "B1 fire").thrown("fire BF1") == 6


@pytest.mark.rule("SEQ-11")
@pytest.mark.other_dice_show_1
def test_an_escort_whose_charge_is_gone_activates_alone():
    battle = escorted(dice={"initiative Red": "6", "fire R1": "4"}).do("activation", "R1 fire B1")
    assert battle.do("activation", "BF1 fire").thrown("fire BF1") == 6


@pytest.mark.rule("SEQ-11")
@pytest.mark.other_dice_show_1
def test_a_groups_escort_attacks_with_it():
    battle = Skirmish(group("BF1", (0, 0)), group("BF2", (0, 0), escorts="BF1"), ship("R1", (1, 0)))
    battle.do("attacks", "BF1 attack R1", "BF2 attack R1").do("activation", "BF1 fire")
    assert [hit.firer for hit in battle.told(ShipHit)] == ["BF1", "BF2"]


@pytest.mark.rule("SEQ-12")
def test_a_ship_destroyed_first_never_fires():
    battle = Skirmish(gunboat("B1", (0, 0)), gunboat("R1", (5, 0), hull=1), ship("R2", (90, 0)), dice={"fire B1": "4"})
    battle.do("activation", "B1 fire R1")
    assert (battle["R1"].status, battle.table.stage, battle.thrown("fire R1")) == ("destroyed", "repairs", 0)


@pytest.mark.rule("SEQ-12", "SEQ-13")
@pytest.mark.other_dice_show_1
def test_a_group_rolls_for_the_fighters_that_it_has_when_it_activates():
    battle = Skirmish(gunboat("B1", (0, 0)), group("RF1", (2, 0)), dice={"fire B1": "6"})
    battle.do("attacks", "RF1 attack B1").do("activation", "B1 fire RF1").do("activation", "RF1 fire")
    assert battle.thrown("fire RF1") == 4


@pytest.mark.rule("SEQ-12")
def test_a_declared_target_cannot_be_changed_and_the_attack_lapses_if_it_is_gone():
    ships = gunboat("B1", (0, 0)), ship("R1", (5, 0), hull=1), ship("R2", (5, 1))
    battle = Skirmish(*ships, group("BF1", (4, 0)), dice={"fire B1": "4"}).do("attacks", "BF1 attack R1")
    assert "can't change the target" in battle.refusal("activation", "BF1 fire R2")
    battle.do("activation", "B1 fire R1").end_turn()
    assert (battle.told(Lapsed), battle.thrown("fire BF1")) == ([Lapsed("BF1", "R1")], 0)


@pytest.mark.rule("SEQ-12", "SEQ-7")
def test_a_salvo_does_not_find_a_second_target(inbound):
    ships = ship("B1", (0, 0), hull=1), ship("B2", (1, 0)), gunboat("R2", (9, 0))
    battle = inbound((0, 0), *ships, dice={"fire R2": "4"})
    assert "can't change the target" in battle.refusal("activation", "RS1 fire B2")
    battle.do("activation", "R2 fire B1").end_turn()
    assert (battle.told(Lapsed), battle.damage("B2"), battle.table.markers) == ([Lapsed("RS1", "B1")], (0, 0), {})


@pytest.mark.rule("SEQ-13")
@pytest.mark.other_dice_show_1
def test_one_activation_may_fire_at_a_ship_a_group_and_a_salvo(inbound):
    battle = inbound((0, 3), ship("B1", (0, 0), "3 fcs", "3 beam2"), group("RF1", (1, 5)))
    battle.do("activation", "B1 fire R1 beam2-a, RF1 beam2-b, RS1 beam2-c")
    assert [hit.target for hit in battle.told(ShipHit)] == ["R1"]
    assert [hit.targets for hit in battle.told(CraftHit)] == [("RF1",), ("RS1",)]


def test_a_group_cannot_hold_back_the_attack_that_it_declared(raid):
    assert "RF1 must make the attack that it declared" in raid().refusal("activation", "RF1 hold")
