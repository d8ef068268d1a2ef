import pytest

from tests.games.starfighter.dogfight import GAME, Dogfight, craft

pytestmark = pytest.mark.rule("SF-15")
KILL = {"fire B1": "6 6", "damage B1": "6 6"}


def result(fight):
    return (fight.table.winner or "draw") if fight.table.over else None


@pytest.mark.parametrize(
    ("by_blue", "by_red", "expected"),
    [("6 6", "1 1", "Blue"), ("1 1", "4 4", "Red"), ("6 6", "4 4", "draw"), ("3 3", "4 1", None)],
)
def test_the_last_side_with_an_armed_craft_wins(by_blue, by_red, expected):
    dice = {"fire B1": "6 6", "fire R1": "6 6", "damage B1": by_blue, "damage R1": by_red}
    fight = Dogfight(craft("B1", 5, 5), craft("R1", 5, 8, "S"), dice=dice).shoot("B1 fire R1", "R1 fire B1")
    assert result(fight) == expected


def test_a_withdrawn_craft_does_not_count():
    fight = Dogfight(craft("B1", 5, 24), craft("R1", 9, 9)).close().close("B1 F F F F withdraw")
    assert result(fight.until("throttle")) == "Red"


def test_twenty_turns_is_a_draw():
    fight = Dogfight(craft("B1", 1, 1), craft("R1", 9, 9))
    assert [result(fight.shoot()) for _ in range(20)] == [None] * 19 + ["draw"]


def test_waves_come_one_by_one_and_damage_and_kills_carry_over():
    waves = craft("R1", 5, 8, "S"), craft("R2", 5, 9, "S", wave=2), craft("R3", 5, 10, "S", wave=5)
    fight = Dogfight(craft("B1", 5, 5), *waves, dice=KILL | {"fire R1": "6 6", "damage R1": "1 3"})
    assert fight.shoot().until("throttle").asked() == ["B1", "R1"]
    assert fight.shoot("B1 fire R1", "R1 fire B1").until("throttle").asked() == ["B1", "R2"]
    assert fight.shoot("B1 fire R2").until("throttle").asked() == ["B1", "R3"]
    assert (fight["B1"].hull_lost, fight["B1"].engine_lost, fight["B1"].kills) == (1, 1, 2)
    assert "Blue wins. Kills: B1 3." in fight.shoot("B1 fire R3").told()


@pytest.mark.parametrize(("edge", "move", "winner"), [("S", "F F F F", "Red"), ("N", "F F F F withdraw", "Blue")])
def test_a_boat_wins_only_by_its_own_edge(edge, move, winner):
    fight = Dogfight(craft("R1", 5, 2, "S", cannon=0, escape=edge), craft("R2", 9, 9), craft("B1", 1, 1))
    assert result(fight.close().close(f"R1 {move}").until("throttle")) == winner


@pytest.mark.parametrize(("damage", "expected"), [("6 6", "Blue"), ("3 3", "Blue"), ("3 5", None)])
def test_a_side_is_beaten_once_its_boat_cannot_cross(damage, expected):
    boat = craft("R1", 5, 8, "S", cannon=0, escape="S")
    fight = Dogfight(craft("B1", 5, 5), boat, craft("R2", 9, 9), dice=KILL | {"damage B1": damage})
    assert result(fight.shoot("B1 fire R1")) == expected


def test_of_three_sides_two_must_concede():
    fight = Dogfight(craft("B1", 1, 1), craft("G1", 3, 1), craft("R1", 5, 1), craft("G2", 7, 1, wave=2))
    GAME.rules.concede(fight.table, "Green")
    assert (result(fight), fight.asked()) == (None, ["B1", "R1"])
    assert fight.close().close().asked() == ["R1"]
    assert fight.until("throttle").asked() == ["B1", "R1"]
    GAME.rules.concede(fight.table, "Blue")
    assert result(fight) == "Red"
