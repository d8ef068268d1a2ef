from itertools import groupby

import pytest

from bot.games.fullthrust.events import Declared, InitiativeRolled
from bot.games.fullthrust.systems.adfc import AdfcSet
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship


@pytest.mark.rule("SEQ-1")
@pytest.mark.other_dice_show_1
def test_the_steps_run_in_order():
    battle = Skirmish(
        ship("B1", (0, 0), "hangar", fighters=["standard"]),
        ship("R1", (0, 5), "pds", hull=4),
        dice={"fire BF1": "4", "threshold R1 drive": "6"},
    )
    battle.do("orders", "B1 launch BF1").do("missions", "BF1 close R1").do("attacks", "BF1 attack R1")
    battle.do("defence", "R1 pd BF1").do("activation", "BF1 fire").do("repairs", "R1 repair drive")
    steps = [step for step, _ in groupby(each.step for each in battle.logged_events)]
    assert steps == ["1B", "2A", "2B", "2C", "3A", "3C", "4A", "5A"]
    assert (GAME.rules.status(battle.state).turn, GAME.rules.status(battle.state).stage.step) == (2, "1A")


@pytest.mark.rule("SEQ-1")
@pytest.mark.parametrize(
    ("stage", "line"),
    [
        ("orders", "B1 fire R1"),
        ("orders", "BF1 attack R1"),
        ("orders", "BF1 hold"),
        ("missions", "B1 P1"),
        ("attacks", "BF1 close R1"),
        ("attacks", "BF1 dogfight RF1 RF2"),
        ("defence", "B1 fire R1"),
        ("activation", "B1 pd RF1"),
        ("repairs", "B1 +1"),
    ],
)
def test_nothing_is_ordered_outside_its_step(stage, line):
    groups = group("BF1", (0, 2)), group("RF1", (0, 2)), group("RF2", (0, 2))
    battle = Skirmish(ship("B1", (0, 0), "fcs", "beam1", "pds"), ship("R1", (0, 5)), *groups)
    assert "belongs to" in battle.refusal(stage, line)


@pytest.mark.rule("SEQ-1", "SEQ-7")
@pytest.mark.other_dice_show_1
def test_a_declared_attack_does_nothing_until_4a():
    battle = Skirmish(group("BF1", (0, 0)), ship("R1", (0, 1)), dice={"fire BF1": "4"})
    assert battle.do("attacks", "BF1 attack R1").reach("activation").damage("R1") == (0, 0)
    assert battle.do("activation", "BF1 fire").damage("R1") == (0, 1)


@pytest.mark.rule("SEQ-2")
def test_orders_are_secret_simultaneous_and_can_be_changed():
    battle = Skirmish(ship("B1", (0, 0)), ship("R1", (20, 0)))
    before = battle.state.model_dump()
    assert battle.asked("orders") == ["B1", "R1"]
    assert [str(order) for order in battle.draft("orders", "B1 +4", "R1 +1", "B1 +2")] == ["B1 +2", "R1 +1"]
    assert battle.state.model_dump() == before
    battle.do("orders", "B1 +4", "R1 +1", "B1 +2")
    assert (battle["B1"].at, battle["R1"].at) == ((0, 2), (20, 1))


@pytest.mark.rule("SEQ-3")
def test_initiative_is_a_die_a_side_once_orders_are_in():
    battle = Skirmish(dice={"initiative Red": "6"})
    battle.draft("orders", "B9 +1")
    assert not battle.dice.rolls
    assert battle.do("orders").told(InitiativeRolled)[0].ranking == ("Red", "Blue")
    assert battle.thrown("initiative") == 2


@pytest.mark.rule("SEQ-3")
def test_three_sides_rank_by_their_rolls_and_only_those_who_tie_roll_again():
    dice = {"initiative Green": "6", "initiative Blue": "4", "initiative Red": "4", "initiative Red#2": "6"}
    battle = Skirmish(ship("G1", (0, 0)), dice=dice).do("orders")
    assert battle.table.initiative == ["Green", "Red", "Blue"]
    assert [battle.thrown(f"initiative {side}") for side in ("Green", "Red", "Blue")] == [1, 3, 3]


@pytest.mark.rule("SEQ-4")
def test_only_what_is_written_launches_and_before_the_ship_moves():
    carrier = ship("B1", (0, 0), "2 hangar", "fcs", "salvo", "magazine 2", velocity=10, fighters=["standard"] * 2)
    battle = Skirmish(carrier).do("orders", "B1 launch BF2", "B1 salvo 0,5")
    assert (battle["BF1"].status, battle["BF2"].status) == ("aboard", "flying")
    assert (battle["B1"].at, battle["BF2"].at, battle["BS1"].at) == ((0, 10), (0, 0), (0, 5))


@pytest.mark.rule("SEQ-6")
def test_fighters_fly_to_where_a_ship_has_moved_and_salvoes_stay_put(inbound):
    battle = inbound((0, 0), ship("B1", (0, 0), velocity=5), group("RF1", (8, 5))).fly("RF1 close B1")
    assert (battle["RF1"].at, battle["RS1"].at) == (pytest.approx((0, 5)), (0, 0))


@pytest.mark.rule("SEQ-7")
def test_attacks_are_sealed_and_revealed_together_before_interceptions(inbound):
    battle = inbound(
        (0, 3),
        ship("B1", (0, 0)),
        group("BF1", (0, 0), escorts="B1"),
        group("BF2", (0, 4)),
        group("BF3", (40, 0)),
        group("RF1", (0, 0)),
        group("RF2", (40, 0)),
    )
    lines = ("BF1 attack RF1", "BF2 attack RS1", "BF3 dogfight RF2", "RF1 attack B1")
    battle.draft("attacks", *lines)
    assert not any(group.attack for group in battle.view("Red").table.flying_groups())
    manners = [(each.group, each.manner) for each in battle.do("attacks", *lines).told(Declared)]
    assert manners == [("BF1", "ranged"), ("BF2", "ranged"), ("BF3", "dogfight"), ("RF1", "close")]
    assert (battle.table.stage, battle.asked("intercepts")) == ("intercepts", ["BF1"])


@pytest.mark.rule("SEQ-8")
@pytest.mark.other_dice_show_1
def test_all_defence_is_declared_together():
    battle = Skirmish(
        ship("B1", (0, 0), "pds", "adfc"),
        ship("R1", (0, 6), "pds"),
        group("BF1", (0, 0), escorts="B1"),
        group("RF1", (0, 3)),
    )
    lines = ("B1 adfc area", "B1 pd RF1", "BF1 pd RF1", "R1 pd BF1")
    assert battle.asked("defence") == ["B1", "BF1", "R1"]
    before = battle.state.model_dump()
    battle.draft("defence", *lines)
    assert battle.state.model_dump() == before
    assert battle.do("defence", *lines).told(AdfcSet) == [AdfcSet("B1", "adfc-a", None)]
    assert [battle.thrown(f"fire {tag}") for tag in ("B1", "BF1", "R1")] == [1, 5, 1]


@pytest.mark.rule("SEQ-8", "SEQ-15")
@pytest.mark.other_dice_show_1
def test_a_beam_used_for_pd_is_spent_until_5b_and_one_that_is_not_fires_at_ships():
    battle = Skirmish(ship("B1", (0, 0), "fcs", "2 beam1"), ship("R1", (0, 6)), group("RF1", (0, 3)))
    battle.do("defence", "B1 pd RF1 beam1-a")
    assert "its beam1-a fired as point defence" in battle.refusal("activation", "B1 fire R1 beam1-a")
    assert str(battle.draft("activation", "B1 fire R1")[0]) == "B1 fire R1 beam1-b"
    assert str(battle.end_turn().draft("activation", "B1 fire R1")[0]) == "B1 fire R1 beam1-a beam1-b"


@pytest.mark.rule("SEQ-9")
def test_all_pd_is_rolled_and_kills_beyond_the_target_are_wasted():
    battle = Skirmish(
        ship("B1", (0, 0), "pds"),
        ship("B2", (1, 0), "pds"),
        group("RF1", (0, 3), 1),
        group("RF2", (0, 3)),
        dice={"fire B1": "6>4", "fire B2": "5"},
    )
    battle.do("defence", "B1 pd RF1", "B2 pd RF1")
    assert (battle["RF1"].strength, battle["RF2"].strength, battle.thrown("fire B2")) == (0, 6, 1)
    assert battle.table.sides["Blue"].score == 3


@pytest.mark.rule("SEQ-9")
def test_an_escort_shot_down_in_3c_still_fires_in_3c():
    battle = Skirmish(
        ship("B1", (0, 0)),
        ship("R1", (0, 2)),
        group("BF1", (0, 0), 2, escorts="B1"),
        group("RF1", (0, 2), 2, escorts="R1"),
        dice={"fire BF1": "4 4", "fire RF1": "4 4"},
    )
    battle.do("defence", "BF1 pd RF1", "RF1 pd BF1")
    assert (battle["BF1"].status, battle["RF1"].status) == ("destroyed", "destroyed")
