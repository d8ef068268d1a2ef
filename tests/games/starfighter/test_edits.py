import pytest

from bot.core.errors import Refusal
from tests.games.starfighter.dogfight import GAME, Dogfight, craft


@pytest.fixture
def fight():
    return Dogfight(craft("B1", 3, 3), craft("R1", 9, 20, "S", hull=5), craft("B2", 5, 3))


def edit(fight, line):
    return GAME.editing.apply(fight.table, line, None)


def test_the_move_passes_on_when_the_craft_next_to_move_is_stopped(fight):
    assert fight.until("move").asked() == ["B1"]
    edit(fight, "B1 engine 0")
    assert fight.asked() == ["R1"]


def test_an_arrival_moves_last_or_else_next_turn():
    arrivals = {"initiative R2": "4", "initiative B3": "5"}
    fight = Dogfight(craft("B1", 3, 3), craft("R1", 9, 20, "S", hull=5), craft("B2", 5, 3), dice=arrivals)
    edit(fight, "add Red like R1 at 2,20 cannon 1")
    assert (fight["R2"].hull, fight["R2"].cannon, fight.table.to_move) == (5, 1, ["B1", "R1", "B2", "R2"])
    edit(fight.until("move"), "add Blue at 7,3 facing ne")
    assert fight.until("fire")["B3"].at == (7, 3)
    assert "B3" in fight.until("move").table.to_move


def test_a_side_with_no_cannon_left_is_beaten(fight):
    edit(fight, "R1 cannon 0")
    assert (fight.table.over, fight.table.winner) == (True, "Blue")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("B1 at 17,3", "1,1 to 16,24"),
        ("B1 facing E", "N, NE"),
        ("B1 hull 4", "from 1 to 3"),
        ("B1 throttle low", "still to be chosen"),
        ("add Red facing S", "where it arrives"),
        ("add Red at 3,3 engine 4", "from 1 to 3"),
    ],
)
def test_a_bad_edit_says_why(fight, line, why):
    with pytest.raises(Refusal, match=why):
        edit(fight, line)
