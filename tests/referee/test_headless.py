"""The headless loop plays the game that the referee would, on a copy that leaves the original alone."""

from functools import partial

import pytest

from bot.core import headless
from bot.core.copying import copy_state
from bot.core.dice import dice_from, seeded_secret
from bot.referee.offline import OfflineGame
from bot.referee.scenarios import read_bundled

SEED = 5
SCENARIOS = ["first-contact", "carrier-strike", "living-ships", "patrol", "narrow-front"]


def seeded_dice():
    return dice_from(partial(seeded_secret, SEED))


def opened(scenario, pilot="computer"):
    side = OfflineGame(read_bundled(scenario), SEED, {}, {}).match.status.sides[0]
    return OfflineGame(read_bundled(scenario), SEED, {side: pilot}, {})


@pytest.mark.parametrize("pilot", ["computer", "random"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_seeded_game_is_the_same_as_under_the_referee(scenario, pilot):
    refereed, alone, dice = opened(scenario, pilot), opened(scenario, pilot), seeded_dice()
    list(refereed.play(5))
    headless.play(alone.match.game, alone.match.state, alone.context.pilots, dice, last_turn=5)
    assert alone.match.state.model_dump_json() == refereed.match.state.model_dump_json()
    assert dice.rolls and [roll.faces for roll in dice.rolls] == [roll["faces"] for roll in refereed.context.rolls]


def test_the_result_of_a_whole_game_is_the_referees():
    refereed = opened("first-contact")
    list(refereed.play())
    assert refereed.match.status.over and opened("first-contact").result() == refereed.match.status


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_side_can_look_ahead_from_what_it_knows_and_change_nothing(scenario):
    offline = opened(scenario)
    list(offline.play(2))
    match, before = offline.match, offline.match.state.model_dump_json()
    assert copy_state(match.state).model_dump_json() == before
    ahead = copy_state(match.known_to({match.status.sides[0]}))
    assert headless.play(match.game, ahead, {}, seeded_dice(), last_turn=5)
    assert match.game.rules.status(ahead) != match.status
    assert match.state.model_dump_json() == before
