"""Whatever a player can ask to see, at every wait of a whole game."""

import json

import pytest

from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.core.viewers import PUBLIC
from bot.games.fullthrust.stages import PLACE
from tests.games.fullthrust.play.driver import GAME, Playthrough, answer, questions
from tests.games.fullthrust.play.scenarios import ONE_OPTION, SCENARIOS

CASES = {name: SCENARIOS[name] for name in ("every-system", "every-option", "three-sides")} | ONE_OPTION


def look_ahead(view, orders):
    """Draft each later stage of the turn, as it would be after the drafts before it."""
    for stage in GAME.stages[PLACE[view.table.stage] + 1 :]:
        later = GAME.orders.preview(view, stage.name, orders)
        if units := [decision.unit for decision in GAME.orders.decisions_at(later, stage.name)]:
            draft = answer(Question(later, stage.name, units, [], Doctrine()), GAME.pilots["doctrine"])
            assert all(isinstance(GAME.orders.describe_order(later, order), str) for order in draft)
            orders = [*orders, *draft]
    return orders


@pytest.mark.parametrize("pilot", ["random", "computer"])
@pytest.mark.parametrize("name", CASES)
def test_every_view_works_at_every_wait_and_changes_nothing(name, pilot):
    game = Playthrough(CASES[name], 11, pilot, Blue="random")
    if name.startswith("every"):
        game.state.table.stage = "deploy"
        game.state.table.sides["Blue"].zone = (55, 35), (70, 65)
    for orders in game.stages():
        before = game.state.model_dump_json()
        for view in (question.view for question in questions(game.state)):
            draft = [order for order in orders if GAME.display.unit(view, order.unit).side == view.side]
            assert all(isinstance(GAME.orders.describe_order(view, order), str) for order in draft)
            assert GAME.display.scene(view, look_ahead(view, draft), draft[0].unit if draft else None).tokens
            assert all(GAME.display.describe(view, unit.tag)[0] for unit in GAME.display.units(view))
            assert len(json.loads(json.dumps(GAME.display.export(view)))["units"]) == len(GAME.display.units(view))
        assert game.state.model_dump_json() == before
    spectator = GAME.view(game.state, PUBLIC)
    assert all(GAME.display.narrate(spectator, each.event).outcome for each in game.logged_events)
