"""A mission stored by an earlier release plays on as it would have."""

import pytest

from bot.games.starfighter.state import Table
from tests.games.starfighter.dogfight import GAME, craft


@pytest.mark.rule("SF-5", "SF-14")
def test_solo_takes_the_enemys_star_from_a_lobby_stored_in_format_1():
    sides = [
        {"name": "Blue", "craft": [craft("B1", 5, 1, star=None)]},
        {"name": "Red", "craft": [craft("R1", 5, 9, star=None)]},
    ]
    stored = GAME.setup.load({"name": "Old", "sides": sides})[0].model_dump(mode="json")
    del stored["default_stars"], stored["never_stars"], stored["quarries"]
    GAME.upgrades[1](stored)
    table = Table.model_validate(stored)
    GAME.setup.configure(table, "solo", "on")
    assert [tag for tag, each in table.craft.items() if each.star] == ["B1"]
