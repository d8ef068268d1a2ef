"""Damage is told once, added up, and before the craft is gone."""

from tests.games.starfighter.dogfight import Dogfight, craft


def test_like_damage_is_added_up():
    fight = Dogfight(craft("B1", 5, 1), craft("R1", 5, 4), dice={"fire B1": "6 6", "damage B1": "4 4"})
    assert "R1 loses 2 cannon." in fight.shoot("B1 fire R1").told()


def test_nothing_is_told_of_a_craft_after_it_is_destroyed():
    dice = {"fire B1": "6 1", "damage B1": "6", "fire B2": "6 1", "damage B2": "6"}
    fight = Dogfight(craft("B1", 5, 1), craft("B2", 5, 2), craft("R1", 5, 4), dice=dice)
    before, _, after = fight.shoot("B1 fire R1", "B2 fire R1").told().partition("R1 is destroyed by B1")
    assert before.count("R1 takes a fatal hit") == 2
    assert "R1" not in after
