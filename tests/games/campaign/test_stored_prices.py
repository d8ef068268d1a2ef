"""A stored game keeps the prices that it began with."""

import pytest

from bot.games.campaign.state import War
from tests.games.campaign.front import Front, fleet


@pytest.mark.rule("5H.13")
def test_a_game_that_began_at_two_ep_a_fighter_still_pays_two():
    front = Front(K=[fleet(501, "3xD7", 0)])
    stored = front.state.model_dump(mode="json")
    assert stored["table"]["options"]["heavy_fighter_cost"] == 3  # the price is stored even when it is the default
    stored["table"]["options"]["heavy_fighter_cost"] = 2
    front.state = War.model_validate(stored)
    assert front.close("KH1 buy 5")["K"].ep == 100 - 5 * 2
