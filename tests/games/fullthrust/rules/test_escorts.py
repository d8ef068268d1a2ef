import pytest

from bot.games.fullthrust.events import Declared, FellShort, Lapsed
from tests.games.fullthrust.skirmish import Skirmish, group, ship


@pytest.mark.rule("MOV-3")
@pytest.mark.parametrize(("start", "charge"), [(15, "B1"), (15.01, None)])
def test_a_group_that_gets_within_three_may_escort(start, charge):
    assert Skirmish(ship("B1", (0, 0)), group("BF1", (start, 0), escorts="B1")).fly()["BF1"].charge == charge


@pytest.mark.rule("MOV-3")
@pytest.mark.parametrize(("velocity", "charge"), [(14, "B1"), (15, None)])
def test_it_must_have_had_the_thrust_to_match_velocity_before_it_flew(velocity, charge):
    battle = Skirmish(ship("B1", (0, 0), velocity=velocity), group("BF1", (0, 5), velocity=2, escorts="B1")).fly()
    assert battle["BF1"].charge == charge
    assert [each.obstacle for each in battle.told(FellShort)] == ([] if charge else ["velocity"])


@pytest.mark.rule("MOV-3", "MOV-7")
def test_an_escort_sits_on_its_charge_and_takes_its_velocity():
    battle = Skirmish(ship("B1", (0, 0), velocity=6), group("BF1", (2, 0), escorts="B1")).fly()
    assert (battle["BF1"].at, battle["BF1"].velocity) == ((0, 6), 6)
    battle.do("orders", "B1 S2+2").fly()
    assert (battle["BF1"].at, battle["BF1"].velocity) == (battle["B1"].at, 8)


@pytest.mark.rule("MOV-3")
def test_a_group_may_escort_a_group():
    battle = Skirmish(group("BF1", (0, 0), escorts="BF2"), group("BF2", (0, 0), type="fast")).fly()
    battle.fly("BF2 to 0,500")
    assert (battle["BF1"].at, battle["BF1"].velocity) == ((0, 18), 18)


@pytest.mark.rule("MOV-3")
def test_an_escort_cannot_be_a_charge():
    battle = Skirmish(ship("B1", (0, 0)), group("BF1", (0, 0)), group("BF2", (0, 0)))
    assert "cannot itself be a charge" in battle.refusal("missions", "BF1 escort B1", "BF2 escort BF1")
    battle.fly("BF1 escort B1").fly("BF2 escort BF1")
    assert (battle["BF1"].charge, battle["BF2"].charge) == ("B1", None)


@pytest.mark.rule("MOV-3", "MOV-7")
def test_an_escort_keeps_up_with_a_charge_that_tries_to_become_an_escort():
    battle = Skirmish(group("BF1", (0, 0), escorts="BF2"), group("BF2", (0, 0)), group("BF3", (0, 9))).fly()
    battle.fly("BF2 escort BF3")
    assert (battle["BF2"].charge, battle["BF1"].charge) == (None, "BF2")
    assert battle["BF1"].at == battle["BF2"].at == (0, 9)


@pytest.mark.rule("MOV-7")
def test_an_escort_may_leave_and_gains_no_second_move():
    battle = Skirmish(ship("B1", (0, 0), velocity=10), group("BF1", (0, 0), escorts="B1")).fly()
    fighters = battle.fly("BF1 to 0,500")["BF1"]
    assert (fighters.charge, fighters.at) == (None, (0, 10 + 22))


def guarded(*others, **settings):
    return Skirmish(ship("B1", (0, 0), "adfc"), group("BF1", (0, 0), escorts="B1"), *others, **settings)


@pytest.mark.rule("DEF-11")
def test_an_escort_fires_as_pd_in_3c_with_its_usual_dice():
    battle = guarded(group("RF1", (0, 6)), dice={"fire BF1": "4 5 1 1"}).do("defence", "BF1 pd RF1")
    assert (battle.thrown("fire BF1"), battle["RF1"].strength, battle.logged_events[-1].step) == (4, 4, "3C")


@pytest.mark.rule("DEF-11")
def test_beyond_six_it_fires_only_at_what_attacks_its_charge_with_no_range_penalty():
    battle = guarded(group("RF1", (0, 9)), group("RF2", (0, 6.01)), dice={"fire BF1": "4 4"})
    battle.do("attacks", "RF1 attack B1")
    assert "within 6 or attacking its charge" in battle.refusal("defence", "B1 adfc area", "BF1 pd RF2")
    battle.do("defence", "BF1 pd RF1")
    assert (battle.thrown("fire BF1"), battle["RF1"].strength) == (2, 4)


@pytest.mark.rule("DEF-11")
@pytest.mark.other_dice_show_1
def test_it_may_fire_at_a_close_attack_and_at_a_salvo(inbound):
    battle = inbound((0, 3), ship("B1", (0, 0)), group("BF1", (0, 0), escorts="B1"), group("RF1", (0, 0)))
    battle.do("attacks", "RF1 attack B1")
    assert [str(order) for order in battle.draft("defence", "BF1 pd RF1", "BF1 pd RS1")] == ["BF1 pd RS1"]
    assert battle.do("defence", "BF1 pd RS1").thrown("fire BF1") == 5


@pytest.mark.rule("DEF-11", "SEQ-11")
@pytest.mark.parametrize(("stage", "line"), [("defence", "BF1 pd RF1"), ("intercepts", "BF1 intercept RF1 drive-off")])
@pytest.mark.other_dice_show_1
def test_pd_fire_or_an_interception_cancels_its_own_attack(stage, line):
    battle = guarded(group("RF1", (0, 0)), ship("R1", (0, 2)), dice={"fire BF1": "4?"})
    battle.do("attacks", "BF1 attack R1", "RF1 attack B1").do(stage, line).end_turn()
    assert battle.damage("R1") == (0, 0)


@pytest.mark.rule("DEF-11")
@pytest.mark.other_dice_show_1
def test_an_escort_that_has_intercepted_cannot_fire_as_pd(raid):
    battle = raid().do("intercepts", "BF1 intercept RF1 drive-off")
    assert "has made an interception" in battle.refusal("defence", "BF1 pd RF1")


@pytest.mark.rule("DEF-11")
def test_an_escort_in_a_dogfight_can_neither_intercept_nor_fire_as_pd():
    battle = guarded(group("RF1", (0, 0)), group("RF2", (0, 0))).do("attacks", "RF1 attack B1", "RF2 dogfight BF1")
    assert "is in a dogfight" in battle.refusal("intercepts", "BF1 intercept RF1 pursue")
    assert "is in a dogfight" in battle.refusal("defence", "BF1 pd RF1")


@pytest.mark.rule("DEF-11")
def test_a_group_that_is_no_escort_cannot_fire_as_pd():
    assert "is not escorting" in Skirmish(group("BF1", (0, 0)), group("RF1", (0, 2))).refusal("defence", "BF1 pd RF1")


@pytest.mark.rule("DEF-12")
@pytest.mark.parametrize("target", ["R2", "RF1", "RS1"])
@pytest.mark.other_dice_show_1
def test_other_escorts_fire_at_ships_fighters_or_ordnance(inbound, target):
    units = ship("B1", (0, 0)), group("BF1", (0, 0), escorts="B1"), ship("R2", (3, 0)), group("RF1", (-3, 0))
    battle = inbound((0, 3), *units).do("attacks", f"BF1 attack {target}").do("activation", "B1 fire")
    assert battle.thrown("fire BF1") == 5


@pytest.mark.rule("DEF-11", "DEF-12", "ATK-7", "ATK-8")
@pytest.mark.parametrize(
    ("stage", "line", "kills", "lost"),
    [("defence", "BF1 pd RS1", 1, 0), ("attacks", "BF1 attack RS1", 1, 0), ("attacks", "BF1 attack RS1 close", 2, 2)],
)
@pytest.mark.other_dice_show_1
def test_an_escorts_fire_is_ranged_even_at_a_salvo_placed_on_its_charge(inbound, stage, line, kills, lost):
    dice = {"fire BF1": "3 4 5", "blast BF1": "6? 6?"}
    battle = inbound((0, 0), ship("B1", (0, 0)), group("BF1", (0, 0), escorts="B1"), dice=dice).do(stage, line)
    battle.reach("repairs")
    assert (battle["RS1"].strength, battle["BF1"].strength) == (6 - kills, 6 - lost)


@pytest.mark.rule("DEF-12", "INT-1")
@pytest.mark.parametrize(("words", "manner", "interceptors"), [("", "ranged", []), ("close", "close", ["RF1"])])
def test_so_it_can_be_intercepted_only_if_it_chooses_to_close(words, manner, interceptors):
    battle = guarded(ship("R1", (0, 0)), group("RF1", (0, 0), escorts="R1")).do("attacks", f"BF1 attack R1 {words}")
    assert (battle.told(Declared)[0].manner, battle.asked("intercepts")) == (manner, interceptors)


@pytest.mark.rule("ATK-9")
def test_an_escort_may_dogfight_an_attacker_that_it_cannot_intercept():
    battle = Skirmish(group("BF1", (0, 0), escorts="BF2"), group("BF2", (0, 0)), group("RF1", (0, 0)))
    battle.do("attacks", "RF1 attack BF2", "BF1 dogfight RF1")
    assert battle["BF1"].dogfight == battle["RF1"].dogfight is not None


@pytest.mark.rule("ATK-9")
def test_an_escorts_dogfight_on_its_charges_attacker_lapses_and_it_may_intercept():
    battle = guarded(group("RF1", (0, 0))).do("attacks", "BF1 dogfight RF1", "RF1 attack B1")
    assert (battle.told(Lapsed), battle["RF1"].dogfight) == ([Lapsed("BF1", "RF1")], None)
    assert battle.asked("intercepts") == ["BF1"]
