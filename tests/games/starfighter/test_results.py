from tests.games.side_results import results_by_side
from tests.games.starfighter.dogfight import GAME, Dogfight, craft


def test_a_kill_outranks_more_hits_and_a_miss_earns_nothing():
    blue = craft("B1", 5, 5), craft("B2", 9, 5, name="Comet")
    dice = {"fire B1": "4 4", "damage B1": "1 1", "fire B2": "4 1", "damage B2": "6", "fire R1": "1 1"}
    fight = Dogfight(*blue, craft("R1", 5, 8, "S"), craft("R2", 9, 8, "S"), dice=dice)
    fight.shoot("B1 fire R1", "B2 fire R2", "R1 fire B1")
    assert results_by_side(GAME, fight.table, fight.logged_events) == {
        "Blue": ("1 kill", [], ["B2 Comet: 1 kill, 1 hit", "B1: 2 hits"]),
        "Red": ("0 kills", ["R2, destroyed by B2 on turn 1"], []),
    }


def test_craft_that_concede_are_withdrawn_and_not_destroyed():
    fight = Dogfight(craft("B1", 5, 5), craft("R1", 5, 8, "S"))
    assert results_by_side(GAME, fight.table, GAME.rules.concede(fight.table, "Red"))["Red"] == (
        "0 kills",
        ["R1, withdrawn"],
        [],
    )
