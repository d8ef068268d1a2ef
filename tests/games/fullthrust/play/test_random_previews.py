"""Any draft for any of the later stages can be previewed, and the preview changes nothing."""

import random

import pytest

from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.games.fullthrust.stages import PLACE
from bot.referee.offline import random_pilot
from tests.games.fullthrust.play.driver import GAME, Playthrough, answer, questions
from tests.games.fullthrust.play.scenarios import SCENARIOS


def draft_some_stages(view, chance):
    """A player's panel may leave out any stage, so its orders reach the preview with gaps."""
    pilot, orders = random_pilot(GAME, chance), []
    for stage in GAME.stages[PLACE[view.table.stage] :]:
        if chance.random() < 0.8:
            later = GAME.orders.preview(view, stage.name, orders)
            units = [decision.unit for decision in GAME.orders.decisions_at(later, stage.name)]
            draft = answer(Question(later, stage.name, units, [], Doctrine()), pilot)
            assert all(isinstance(GAME.orders.describe_order(later, order), str) for order in draft)
            orders = [*orders, *draft]
    return orders


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", ["every-system", "every-option", "three-sides"])
def test_random_drafts_with_gaps_are_previewed_without_changing_the_battle(name, seed):
    game, chance = Playthrough(SCENARIOS[name], seed, "computer", Blue="random"), random.Random(seed)
    for _ in game.stages():
        if game.state.table.turn > 3:
            break
        before = game.state.model_dump_json()
        for question in questions(game.state):
            assert GAME.display.scene(question.view, draft_some_stages(question.view, chance)).tokens
        assert game.state.model_dump_json() == before
