import pytest

from bot.games.fullthrust.events import BattleEnded
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship

KILL = {"fire B1": "4", "fire R1": "4?", "fire G1": "4?"}


def gunboat(tag, at, *systems, **design):
    return ship(tag, at, "fcs", "beam1", *systems, **{"hull": 1, "course": 3 if tag[0] == "B" else 9} | design)


def result(battle):
    standing = GAME.rules.status(battle.state)
    return standing.over, standing.winner


def test_the_last_side_with_ships_wins_at_once():
    battle = Skirmish(gunboat("B1", (0, 0)), gunboat("R1", (5, 0)), dice=KILL).do("activation", "B1 fire R1")
    assert (result(battle), GAME.rules.decisions(battle.state)) == ((True, "Blue"), [])
    assert battle.told(BattleEnded) == [BattleEnded("Blue", False, (("Blue", battle["R1"].points), ("Red", 0)))]


@pytest.mark.parametrize(("faces", "winner"), [("1", "Blue"), ("4", None)])
@pytest.mark.other_dice_show_1
def test_a_side_with_no_ships_left_still_makes_its_pending_attacks(faces, winner):
    ships = gunboat("B1", (0, 0)), gunboat("R1", (5, 0), "hangar", fighters=["standard"])
    battle = Skirmish(*ships, dice=KILL | {"fire RF1": faces}).do("orders", "R1 launch")
    battle.do("attacks", "RF1 attack B1").do("activation", "B1 fire R1")
    assert result(battle) == (False, None)
    assert result(battle.do("activation", "RF1 fire")) == (True, winner)


@pytest.mark.parametrize(("velocity", "winner"), [(0, "Blue"), (20, None)])
def test_a_side_whose_last_ship_withdraws_has_lost(velocity, winner):
    ships = ship("B1", (5, 5), velocity=velocity), ship("R1", (9, 5), velocity=20)
    assert result(Skirmish(*ships, table=[10, 10]).do("orders")) == (True, winner)


@pytest.mark.other_dice_show_1
def test_at_the_turn_limit_the_most_points_destroyed_wins():
    units = ship("B1", (0, 0), "pds"), group("RF1", (0, 3), type="heavy")
    battle = Skirmish(*units, dice={"fire B1": "6"}, turns=2).do("defence", "B1 pd RF1").end_turn()
    assert result(battle) == (False, None)
    assert battle.end_turn().told(BattleEnded) == [BattleEnded("Blue", True, (("Blue", 10), ("Red", 0)))]


def test_equal_points_are_a_draw():
    assert result(Skirmish(turns=1).end_turn()) == (True, None)


def test_fighters_lost_with_their_carrier_count():
    ships = gunboat("B1", (0, 0)), gunboat("R1", (5, 0), "hangar", fighters=["fast"])
    battle = Skirmish(*ships, dice=KILL).do("activation", "B1 fire R1")
    assert battle.table.sides["Blue"].score == battle["R1"].points + 24


def test_a_concession_ends_a_battle_of_two():
    assert result(Skirmish().concede("Blue")) == (True, "Red")


def test_a_concession_cannot_change_a_result():
    assert result(Skirmish().concede("Blue").concede("Red")) == (True, "Red")


def test_with_three_sides_the_battle_goes_on_until_one_is_left():
    ships = gunboat("B1", (0, 0)), gunboat("R1", (5, 0)), gunboat("G1", (5, 1))
    battle = Skirmish(*ships, dice=KILL).do("activation", "B1 fire R1")
    assert result(battle) == (False, None)
    assert result(battle.do("activation", "G1 fire B1")) == (True, "Green")


def test_a_side_with_no_ships_cannot_win_on_points():
    ships = gunboat("B1", (0, 0)), gunboat("R1", (5, 0), mass=900), gunboat("G1", (5, 1)), ship("R2", (90, 0))
    battle = Skirmish(*ships, dice=KILL, turns=1).do("activation", "B1 fire R1").do("activation", "G1 fire B1")
    assert result(battle.end_turn()) == (True, "Green")


@pytest.mark.parametrize("side", ["Blue", "Red"])
@pytest.mark.parametrize("stage", ["responses", "retaliation", "furballs", "defence", "activation", "repairs"])
@pytest.mark.other_dice_show_1
def test_when_one_of_three_concedes_its_forces_leave_and_the_rest_fight_on(raid, side, stage):
    battle = raid(2, 6, ship("G1", (90, 0))).do("intercepts", "BF1 intercept RF1 drive-off")
    battle.reach(stage).concede(side).end_turn()
    assert (result(battle), battle.table.flying(side), battle.table.turn) == ((False, None), [], 2)
    assert result(battle.end_turn().concede("Green")) == (True, "Red" if side == "Blue" else "Blue")


def test_a_concession_frees_the_other_side_of_a_dogfight():
    battle = Skirmish(group("BF1", (0, 0)), group("RF1", (0, 0)), ship("G1", (90, 0)))
    battle.do("attacks", "BF1 dogfight RF1").reach("activation").concede("Blue")
    assert (battle["RF1"].dogfight, battle.end_turn().thrown("fire")) == (None, 0)
