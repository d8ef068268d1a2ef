"""A preview runs the same steps as play."""

import pytest

from tests.games.starfighter.dogfight import GAME, Dogfight, craft


@pytest.mark.rule("SF-8")
def test_a_craft_that_withdraws_is_not_asked_to_fire():
    fight = Dogfight(craft("B1", 5, 23), craft("R1", 5, 22, "S")).until("move")
    preview = GAME.orders.preview(fight.view, "fire", [fight.order("B1 F F F F withdraw")])
    assert GAME.orders.decisions_at(preview, "fire") == []
    assert fight["B1"].status == "flying"


@pytest.mark.rule("SF-4")
def test_only_the_viewers_craft_are_moved():
    fight = Dogfight(craft("R1", 9, 20, "S"), craft("B1", 5, 5))
    orders = [GAME.orders.read(fight.view, line) for line in ("B1 throttle low", "B1 F F F")]
    previewed = GAME.orders.preview(fight.view, "fire", orders).table.craft
    assert [(each.at, each.throttle) for each in (previewed["R1"], previewed["B1"])] == [
        ((9, 20), None),
        ((5, 8), "low"),
    ]
