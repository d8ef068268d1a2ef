import pytest

from bot.core.hexes import FACINGS, Hex
from tests.games.starfighter.dogfight import Dogfight, craft


@pytest.mark.rule("SF-1")
def test_every_craft_finishes_a_step_before_the_next_begins():
    fight = Dogfight(
        craft("B1", 5, 5),
        craft("R1", 5, 16, "S"),
        dice={"fire B1": "4 1", "damage B1": "1", "fire R1": "4 1", "damage R1": "1"},
    )
    fight.until("fire").close("B1 fire R1", "R1 fire B1")
    assert "".join(each.step for each in fight.logged_events) == "12334455"
    assert (fight.table.turn, fight.table.stage) == (2, "initiative")


@pytest.mark.rule("SF-2")
def test_craft_move_from_low_to_high_and_a_tie_orders_only_the_tied():
    first = {"initiative B1": "3", "initiative B2": "4", "initiative R1": "3", "initiative R2": "2"}
    again = {"initiative B1 #1": "5", "initiative R1 #1": "5", "initiative B1 #2": "6", "initiative R1 #2": "1"}
    fight = Dogfight(craft("B1", 1, 1), craft("B2", 3, 1), craft("R1", 5, 1), craft("R2", 7, 1), dice=first | again)
    assert fight.table.to_move == ["R2", "R1", "B1", "B2"]
    assert [fight[tag].initiative for tag in fight.table.to_move] == [2, 3, 3, 4]


@pytest.mark.rule("SF-3")
@pytest.mark.parametrize(
    ("row", "facing", "tailed"),
    [(8, "N", True), (8, "NE", True), (11, "NW", True), (8, "SE", False), (8, "S", False), (12, "N", False)],
)
def test_a_craft_is_tailed_when_in_the_sights_of_one_that_faces_much_the_same_way(row, facing, tailed):
    fight = Dogfight(craft("B1", 5, 5), craft("R1", 5, row, facing))
    assert fight.table.to_move == (["R1", "B1"] if tailed else ["B1", "R1"])
    assert ("R1 (tailed)" in fight.told()) == tailed


@pytest.mark.rule("SF-3")
def test_neither_a_friend_nor_an_unarmed_craft_tails():
    fight = Dogfight(craft("B1", 9, 5), craft("B2", 9, 7), craft("B3", 5, 5, cannon=0), craft("R1", 5, 8))
    assert fight.table.to_move == ["B1", "B2", "B3", "R1"]


@pytest.mark.rule("SF-3")
def test_a_chain_moves_from_its_head_and_other_tailed_craft_keep_their_initiative():
    tailers = craft("B1", 5, 1), craft("B3", 9, 1)
    fight = Dogfight(*tailers, craft("R1", 5, 6), craft("R2", 9, 4), craft("B2", 5, 11))
    assert fight.table.to_move == ["R2", "B2", "R1", "B1", "B3"]


@pytest.mark.rule("SF-3")
def test_a_loop_falls_back_on_initiative():
    tags, ring, at = ["B1", "R1", "B2", "R2", "B3", "R3"], [], Hex(5, 10)
    for tag, facing in zip(tags, FACINGS, strict=True):
        ring.append(craft(tag, *at, facing))
        at = at.towards(facing, 3)
    fight = Dogfight(*ring)
    assert fight.told().count("(tailed)") == 6
    assert fight.table.to_move == tags
