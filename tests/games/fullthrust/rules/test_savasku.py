import pytest

from bot.core.errors import Unreadable
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, organism, ship


def pools(battle, *lines):
    power = battle.do("orders", *lines)["B1"].power
    return power.move, power.attack, power.defence, power.repair


@pytest.mark.parametrize(
    ("mass", "thrust", "hits", "cost"), [(80, 6, 0, 10), (100, 3, 0, 6), (100, 3, 1, 12), (11, 6, 0, 1), (11, 7, 0, 2)]
)
def test_d8_thrust_costs_two_percent_of_mass_a_point(mass, thrust, hits, cost):
    battle = Skirmish(organism("B1", (0, 0), mass=mass))
    battle["B1"].system("drive").hits = hits
    assert pools(battle, f"B1 +{thrust}")[0] == cost


def test_thrust_is_what_power_can_buy_and_all_of_it_can_turn():
    battle = Skirmish(organism("B1", (0, 0), power=11, velocity=4), organism("B2", (9, 0), mass=10))
    assert "needs 6 thrust, has 5" in battle.refusal("orders", "B1 +6")
    assert "needs 21 thrust, has 20" in battle.refusal("orders", "B2 +21")
    assert battle.do("orders", "B1 S5")["B1"].course == 5


def test_power_goes_to_the_move_then_nodes_then_repairs_then_attack():
    battle = Skirmish(organism("B1", (0, 0), "node", "stinger", "cortex"))
    battle["B1"].system("stinger-a").hits = 1
    assert pools(battle, "B1 +2") == (4, 9, 5, 2)
    assert "power: move 4, attack 9, defence 5, repair 2" in battle.said()


def test_a_pool_that_is_given_a_figure_keeps_it_and_unspent_power_is_lost():
    battle = Skirmish(organism("B1", (0, 0), "node"))
    assert pools(battle, "B1 power D0 R3") == (0, 17, 0, 3)
    assert pools(battle) == (0, 15, 5, 0)


def test_power_that_does_not_add_up_is_refused():
    battle = Skirmish(organism("B1", (0, 0)), ship("B2", (5, 0)))
    assert "needs 21 power" in battle.refusal("orders", "B1 power A15 D6")
    assert "needs 22 power (4 move + 18 attack)" in battle.refusal("orders", "B1 power A18", "B1 +2")
    assert "needs 4 in its move pool" in battle.refusal("orders", "B1 +2", "B1 power M3")
    assert "Only a Sa'Vasku" in battle.refusal("orders", "B2 power A3")


@pytest.mark.parametrize(("power", "screen"), [(5, 0), (6, 1), (12, 2)])
def test_d9_a_node_screens_only_when_its_mass_is_paid(power, screen):
    battle = Skirmish(organism("B1", (0, 0), "2 node", mass=120))
    assert battle.do("orders", f"B1 power D{power}")["B1"].screen == screen


@pytest.mark.other_dice_show_1
def test_a_generator_goes_with_its_row_and_is_immune_to_needles():
    units = ship("B1", (0, 0), "fcs", "beam3", "needle"), organism("R1", (0, 5), "cortex", power=22, hull=12)
    battle = Skirmish(*units, dice={"fire B1": "4 4 4"})
    assert "no surface system" in battle.refusal("activation", "B1 fire R1 needle at power", kind=Unreadable)
    assert battle.do("activation", "B1 fire R1 beam3")["R1"].generated == 22 - 5


def stinging(*targets, power=20, organs=("2 cortex", "2 stinger"), **dice):
    faces = {key.replace("_", " "): each for key, each in dice.items()}
    return Skirmish(organism("B1", (0, 0), *organs, power=power, hull=20), *targets, dice=faces)


@pytest.mark.parametrize(("length", "dice"), [(12, 32), (12.01, 16), (24, 16), (36, 8), (48, 4), (60, 2), (72, 1)])
@pytest.mark.other_dice_show_1
def test_a_stinger_die_costs_twice_as_much_in_each_band(length, dice):
    battle = stinging(ship("R1", (0, length)), power=32).do("activation", "B1 fire R1")
    assert (battle.thrown("fire B1"), battle["B1"].power.attack) == (dice, 0)


@pytest.mark.other_dice_show_1
def test_stingers_share_the_attack_pool_one_target_each():
    battle = stinging(ship("R1", (0, 5), "screen"), ship("R2", (0, 20)), fire_B1="4 5 6>4")
    assert "needs 21 power" in battle.refusal("activation", "B1 fire R1 power 15, R2 power 6")
    assert "too little power" in battle.refusal("activation", "B1 fire R1 power 19, R2")
    battle.do("activation", "B1 fire R1 power 6, R2")
    assert (battle.thrown("fire B1 stinger-a"), battle.thrown("fire B1 stinger-b")) == (6, 7)
    assert battle.damage("R1") == (0, 4)


def test_a_stinger_needs_a_cortex_and_power():
    assert "fire control" in stinging(ship("R1", (0, 5)), organs=["stinger"]).refusal("activation", "B1 fire R1")
    assert "has the power" in stinging(ship("R1", (0, 13)), power=1).refusal("activation", "B1 fire R1")


@pytest.mark.rule("DEF-16")
@pytest.mark.parametrize(("length", "kills"), [(12, 5), (24, 3), (36, 2), (48, 1)])
@pytest.mark.other_dice_show_1
def test_a_stinger_adds_a_level_for_each_band_from_the_first(length, kills):
    battle = stinging(group("RF1", (0, length)), power=32, fire_B1="4 5 6>6?")
    assert battle.do("activation", "B1 fire RF1")["RF1"].strength == 6 - kills


@pytest.mark.rule("DEF-16")
def test_a_stinger_cannot_hurt_fighters_in_its_fifth_band():
    assert "so small" in stinging(group("RF1", (0, 48.01)), power=32).refusal("activation", "B1 fire RF1")


@pytest.mark.other_dice_show_1
def test_a_spicule_is_a_pds_that_takes_a_point_from_the_stingers():
    battle = stinging(group("RF1", (0, 3)), power=5, organs=("cortex", "stinger", "2 spicule"), fire_B1="4")
    assert battle.do("defence", "B1 pd RF1")["RF1"].strength == 4
    assert battle.do("activation", "B1 fire RF1").thrown("fire B1 stinger-a") == 3


@pytest.mark.other_dice_show_1
def test_spicules_fire_only_as_far_as_there_is_power():
    battle = stinging(group("RF1", (0, 3)), organs=["3 spicule"]).do("orders", "B1 power A2")
    assert "needs 3 power" in battle.refusal("defence", "B1 pd RF1 spicule-a spicule-b spicule-c")
    assert battle.do("defence", "B1 pd RF1").thrown("fire B1") == 2
    assert "0 attack power" in battle.do("orders", "B1 power A0").refusal("defence", "B1 pd RF1")


def podding(*targets, **dice):
    return stinging(*targets, organs=("cortex", "pod"), **dice)


@pytest.mark.parametrize(("length", "needs"), [(6, 3), (12, 4), (18, 5), (24, 6)])
def test_a_lance_pod_pierces_for_a_d6_and_costs_3_power_and_a_biomass(length, needs):
    for face, damage in ((needs - 1, (0, 0)), (needs, (1, 4))):
        battle = podding(ship("R1", (0, length), "screen2", armour=5), fire_B1=str(face), damage_B1="5?")
        battle.do("activation", "B1 fire R1 lance")
        assert (battle.damage("R1"), battle["B1"].power.attack, battle["B1"].hull_left) == (damage, 17, 19)


@pytest.mark.rule("DEF-14", "DEF-19")
@pytest.mark.parametrize("load", ["lance", "leech"])
def test_a_pod_needs_one_more_against_fighters_and_kills_one(load):
    battles = [podding(group("RF1", (0, 6), 6, "heavy"), fire_B1=face) for face in "346"]
    assert [battle.do("activation", f"B1 fire RF1 {load}")["RF1"].strength for battle in battles] == [6, 5, 5]


@pytest.mark.rule("DEF-9")
def test_an_interceptor_pod_is_a_scattergun_out_to_12():
    units = group("RF1", (0, 12)), group("RF2", (0, 12.01), 6, "standard with missile")
    battle = podding(*units, fire_B1="4").do("attacks", "RF1 attack B1", "RF2 attack B1 with missile")
    assert "no effect" in battle.refusal("defence", "B1 pd RF2")
    assert (battle.do("defence", "B1 pd RF1")["RF1"].strength, battle["B1"].hull_left) == (3, 19)


def test_a_leech_does_2_and_then_2_each_later_turn_until_it_is_repaired_away():
    battle = podding(ship("R1", (0, 6), armour=3), fire_B1="3", repair_R1="4").do("activation", "B1 fire R1 leech")
    assert battle.do("repairs", "R1 repair leech").damage("R1") == (2, 0)
    assert battle.end_turn().damage("R1") == (3, 1)
    battle.script.load({"repair R1": "3"})
    assert battle.do("repairs", "R1 repair leech").end_turn().damage("R1") == (3, 1)


@pytest.mark.other_dice_show_1
def test_a_leechs_kill_goes_to_the_side_that_fired_it():
    battle = podding(ship("R1", (0, 6), hull=4), ship("G1", (0, 500)), fire_B1="3")
    battle.do("activation", "B1 fire R1 leech").end_turn().end_turn()
    assert [side.score for side in battle.table.sides.values()] == [battle["R1"].points, 0, 0]


@pytest.mark.other_dice_show_1
def test_a_ship_never_spends_its_last_biomass():
    battle = Skirmish(organism("B1", (0, 0), "cortex", "pod", hull=2), ship("R1", (0, 5)))
    assert "a biomass" in battle.do("activation", "B1 fire R1").end_turn().refusal("activation", "B1 fire R1")


def test_spent_biomass_brings_no_check_but_death_comes_when_damage_meets_it():
    units = organism("B1", (0, 0), "2 womb", hull=16), ship("R1", (0, 5), "fcs", "beam4", course=6)
    battle = Skirmish(*units, dice={"fire R1": "4 4 4 4"}).do("orders", "B1 grow 2")
    assert (battle["B1"].hull_left, battle["B1"].generated, battle.thrown("threshold B1")) == (4, 20, 0)
    rows = GAME.display.describe(battle.view(), "B1")[1].rows
    assert [(row.boxes, row.lost) for row in rows] == [(4, 0), (0, 0), (0, 0), (0, 0), (12, 12)]
    assert battle.do("activation", "R1 fire B1")["B1"].status == "destroyed"


@pytest.mark.parametrize(("face", "lost", "biomass"), [("3", ["stinger-a"], 20), ("4", [], 19)])
def test_regrowth_costs_the_organs_mass_in_power_and_a_biomass_if_it_works(face, lost, biomass):
    battle = stinging(repair_B1=face)
    battle["B1"].system("stinger-a").hits = 1
    assert "needs 2 power" in battle.do("orders", "B1 power R1").refusal("repairs", "B1 repair stinger")
    battle.do("orders", "B1 power R2").do("repairs", "B1 repair stinger")
    assert (battle.lost("B1"), battle["B1"].hull_left) == (lost, biomass)


@pytest.mark.other_dice_show_1
def test_drones_cost_6_and_6_launch_next_turn_and_are_reabsorbed():
    battle = Skirmish(organism("B1", (0, 0), "womb", hull=20), ship("R1", (0, 3), "pds"), dice={"fire R1": "6"})
    assert "can grow 1 now" in battle.refusal("orders", "B1 grow 2")
    assert "needs 6 in its repair pool" in battle.refusal("orders", "B1 grow", "B1 power R5")
    assert (pools(battle, "B1 grow"), battle["B1"].hull_left) == ((0, 14, 0, 0), 14)
    assert "can grow 0 now" in battle.refusal("orders", "B1 grow")
    battle.do("orders", "B1 launch").do("defence", "R1 pd BF1").end_turn().fly("BF1 land B1")
    assert (battle["B1"].hull_left, battle.table.flying_groups(), battle.table.aboard(battle["B1"])) == (14 + 4, [], [])


def test_drones_and_crewed_fighters_keep_to_their_own_bays():
    battle = Skirmish(organism("B1", (0, 0), "womb"), ship("B2", (0, 0), "hangar"), group("BF1", (0, 0)))
    battle.do("orders", "B1 grow").do("orders", "B1 launch")
    assert "drones need a womb" in battle.refusal("missions", "BF1 land B1")
    assert "drones need a womb" in battle.refusal("missions", "BF2 land B2")


def test_ftl_costs_the_mass_of_its_node():
    assert pools(Skirmish(organism("B1", (0, 0), ftl=True)), "B1 ftl") == (10, 10, 0, 0)
