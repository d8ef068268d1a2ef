"""A preview is the real turn, played on what one side knows."""

from dataclasses import replace

import pytest

from bot.core.errors import Illegal
from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.games.fullthrust.rules import sequence
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, organism, ship


def predictable(view, stage):
    return [decision.unit for decision in GAME.orders.decisions_at(view, stage)]


def test_a_ship_that_has_announced_ftl_is_gone_from_both_sides_previews():
    battle = Skirmish(
        ship("B1", (0, 0), "fcs", "beam2"), ship("R1", (0, 10), "fcs", "beam1", ftl=True), ship("R2", (0, 99))
    )
    assert predictable(battle.ahead("Blue", "activation"), "activation") == ["B1"]
    battle.do("orders", "R1 ftl").end_turn()
    assert predictable(battle.ahead("Blue", "activation"), "activation") == []
    assert battle.ahead("Red", "activation").table["R1"].status == "withdrawn"


def test_a_new_step_is_previewed_with_no_other_change(monkeypatch):
    def blow_east(play):
        play.table["B1"].at = (7, 0)

    phase = sequence.TURN["orders"]
    monkeypatch.setitem(sequence.TURN, "orders", replace(phase, steps=[*phase.steps, ("2B", blow_east)]))
    battle = Skirmish(ship("B1", (0, 0)))
    assert (battle.ahead("Blue", "missions").table["B1"].at, battle["B1"].at) == ((7, 0), (0, 0))


@pytest.mark.rule("SEQ-15")
@pytest.mark.other_dice_show_1
def test_a_mount_used_for_point_defence_is_gone_from_the_preview_of_fire(inbound):
    battle = inbound((0, 3), ship("B1", (0, 0), "fcs", "pds", "beam1", "beam2")).reach("defence")
    view = battle.ahead("Blue", "activation", "defence: B1 pd RS1 pds beam1")
    (order,) = GAME.orders.add_order(view, "activation", [], battle.read("B1 fire RS1 beam1 beam2"))
    assert "2 dice" in GAME.orders.describe_order(view, order)
    battle.do("defence", "B1 pd RS1 pds beam1").do("activation", "B1 fire RS1 beam1 beam2")
    assert (battle.thrown("fire B1 beam1-a"), battle.thrown("fire B1 beam2-a")) == (1, 2)


def test_power_spent_on_point_defence_is_gone_from_the_preview_of_fire():
    battle = Skirmish(organism("B1", (0, 0), "cortex", "stinger", "2 spicule", power=8), group("RF1", (0, 3)))
    assert battle.reach("defence").ahead("Blue", "activation", "defence: B1 pd RF1").table["B1"].power.attack == 6
    assert battle["B1"].power.attack == 8


def test_no_die_does_harm_even_one_that_cannot_miss():
    battle = Skirmish(ship("B1", (0, 0), "scattergun", "fcs", "beam1"), group("RF1", (0, 3))).reach("defence")
    assert battle.ahead("Blue", "activation", "defence: B1 pd RF1").table["RF1"].strength == 6


def test_the_enemy_coasts_its_escorts_keep_station_and_its_other_groups_stay_put():
    units = ship("R1", (0, 0), velocity=4), group("RF1", (0, 0), escorts="R1"), group("RF2", (50, 0), velocity=30)
    battle = Skirmish(*units).fly("RF2 to 50,30").end_turn()
    table = battle.ahead("Blue", "attacks").table
    assert [table[tag].at for tag in ("R1", "RF1", "RF2")] == [(0, 8), (0, 8), (50, 30)]


def test_the_preview_goes_on_if_the_last_enemy_would_coast_off_the_table():
    units = ship("B1", (9, 9)), group("BF1", (9, 9)), ship("R1", (9, 5998), velocity=9)
    view = Skirmish(*units, table=[2000, 6000]).ahead("Blue", "attacks", "missions: BF1 to 9,15")
    assert (view.table["R1"].status, view.table["BF1"].at) == ("withdrawn", (9, 15))


@pytest.mark.rule("INT-3", "INT-7", "DEF-11")
def test_point_defence_can_be_drafted_against_the_part_that_ones_own_escort_will_stop(raid):
    view = raid().ahead("Blue", "defence", "intercepts: BF1 intercept RF1 pursue")
    assert (view.table["RF1"].strength, view.table["RF1b"].strength) == (2, 4)
    assert predictable(view, "defence") == ["B1"]
    assert "B1 pd RF1b pds" in raid().offered("defence", "B1", view=view)


@pytest.mark.rule("INT-2")
def test_a_sealed_stance_does_not_show_in_the_attackers_preview(raid):
    views = [
        raid().do("intercepts", f"BF1 intercept {stance}").ahead("Red", "defence") for stance in ("pursue", "drive-off")
    ]
    assert views[0] == views[1]


def raid_ahead(*lines, stage):
    """At 2C, with RF1 near R1 and escorting nothing."""
    battle = Skirmish(group("BF1", (0, 5)), ship("R1", (0, 0)), group("RF1", (0, 2)), group("RF2", (0, 20)))
    return battle, battle.reach("missions").ahead("Blue", stage, *lines)


@pytest.mark.rule("INT-2", "INT-5")
@pytest.mark.parametrize(
    ("stage", "menu"), [("responses", ["BF1 continue", "BF1 fight"]), ("retaliation", ["BF1 retaliate", "BF1 hold"])]
)
@pytest.mark.parametrize(("target", "attack"), [("R1", "attack R1"), ("RF1", "dogfight RF1")])
def test_a_close_attack_or_dogfight_is_asked_about_interception_before_there_is_an_escort(stage, menu, target, attack):
    battle, view = raid_ahead(f"missions: BF1 close {target}", f"attacks: BF1 {attack}", stage=stage)
    assert predictable(view, stage) == ["BF1"]
    assert battle.offered(stage, "BF1", view=view) == menu
    (suggestion,) = GAME.pilots["doctrine"](Question(view, stage, ["BF1"], [], Doctrine()))
    assert str(suggestion) in menu


@pytest.mark.rule("INT-1")
@pytest.mark.parametrize("stage", ["responses", "retaliation"])
def test_a_ranged_attack_is_not_asked_about_interception(stage):
    _, view = raid_ahead("missions: BF1 standoff R1 2", "attacks: BF1 attack R1", stage=stage)
    assert predictable(view, stage) == []


@pytest.fixture
def dogfight():
    """Turn 2's 2C, with BF1 and RF1 in a dogfight and RF2 close by."""
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (0, 0)), group("RF2", (0, 5)))
    return battle.do("attacks", "BF1 dogfight RF1").end_turn().reach("missions")


@pytest.mark.rule("ATK-9")
@pytest.mark.parametrize(
    ("stage", "menu"),
    [
        ("parting", ["BF1 attack RF1", "BF1 hold"]),
        ("furballs", ["BF1 dogfight RF1", "BF1 dogfight RF2"]),
    ],
)
@pytest.mark.other_dice_show_1
def test_a_group_in_a_dogfight_is_asked_ahead_about_leavers_and_newcomers(dogfight, stage, menu):
    view = dogfight.ahead("Blue", stage, "missions: BF1 stay")
    assert (predictable(view, stage), dogfight.offered(stage, "BF1", view=view)) == (["BF1"], menu)


@pytest.mark.other_dice_show_1
def test_a_parting_shot_that_may_never_come_is_not_taken_in_the_preview(dogfight):
    view = dogfight.ahead("Blue", "activation", "missions: BF1 stay", "parting: BF1 attack RF1")
    assert (view.table["BF1"].fired, predictable(view, "activation")) == (False, ["BF1"])


@pytest.mark.other_dice_show_1
def test_a_parting_shot_that_has_come_uses_up_the_groups_fire_in_the_preview(dogfight):
    dogfight.do("missions", "RF1 to 0,3")
    assert predictable(dogfight.ahead("Blue", "attacks", "parting: BF1 attack RF1"), "attacks") == []
    assert predictable(dogfight.ahead("Blue", "attacks", "parting: BF1 hold"), "attacks") == ["BF1"]


@pytest.mark.other_dice_show_1
def test_an_attack_written_ahead_is_not_taken_for_a_parting_shot(dogfight):
    dogfight.do("missions", "RF1 to 0,3")
    assert dogfight.ahead("Blue", "defence", "attacks: BF1 attack RF2").table["BF1"].attack.target == "RF2"


def test_orders_are_described_knowing_that_a_ship_is_about_to_jump():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "salvo", "magazine 2"), ship("R1", (0, 10), ftl=True))
    battle.do("orders", "R1 ftl").end_turn()
    assert "LEAVES BY FTL" in battle.described("orders", "R1 -")
    assert "R1 leaves by FTL first" in battle.described("orders", "B1 salvo R1")


@pytest.mark.rule("MOV-7")
def test_a_draft_that_lands_more_groups_than_a_carrier_can_recover_is_warned():
    battle = Skirmish(ship("B1", (0, 0), "2 hangar"), group("BF1", (0, 2)), group("BF2", (0, 2)))
    draft = battle.draft("missions", "BF1 land B1", "BF2 land B1")
    (warning,) = GAME.orders.warnings(battle.view("Blue"), "missions", draft)
    assert (
        "can recover only 1 of BF1" in warning,
        GAME.orders.warnings(battle.view("Blue"), "missions", draft[:1]),
    ) == (
        True,
        [],
    )


def test_a_ship_that_is_about_to_jump_will_have_left():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "beam2"), ship("R1", (0, 10), ftl=True), ship("R2", (9, 10)))
    battle.do("orders", "R1 ftl").end_turn()
    with pytest.raises(Illegal, match="will have left by FTL"):
        battle.ahead("Blue", "repairs", "activation: B1 fire R1")
    assert battle.refusal("activation", "B1 fire R1") == "R1 has withdrawn."


def test_a_group_that_lands_in_a_preview_takes_the_usual_time_to_re_arm():
    battle = Skirmish(ship("B1", (0, 0), "hangar", fighters=["standard"])).do("orders", "B1 launch").reach("missions")
    landed = battle.ahead("Blue", "attacks", "missions: BF1 land B1").table["BF1"]
    assert (landed.status, landed.ready_turn) == ("aboard", 3)
