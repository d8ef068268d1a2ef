"""Crowded battles, played by picking from the orders on offer, must keep to the rules that always hold."""

import random

import pytest

from bot.core.dice import Dice, face
from bot.core.viewers import PUBLIC
from tests.games.fullthrust.crowds import answer, check, crowd
from tests.games.fullthrust.skirmish import GAME


@pytest.mark.parametrize("seed", range(12))
def test_a_random_battle_runs_to_its_end(seed):
    chance = random.Random(seed)
    state, dice = crowd(chance), Dice(lambda *die: face(str(seed), *die))
    while not state.table.over:
        decisions = GAME.rules.decisions(state)
        if decisions and state.table.stage == "activation":
            decisions = [chance.choice(decisions)]
        for happening in GAME.rules.resolve(state, answer(state, decisions, chance), dice):
            assert GAME.display.narrate(GAME.view(state, PUBLIC), happening.event).outcome
        check(state.table)
    identities = [roll.identity for roll in dice.rolls]
    assert len(set(identities)) == len(identities)
    shots = [(each.turn, each.unit, each.mount) for each in identities if each.purpose == "fire"]
    assert len(set(shots)) == len(shots)
