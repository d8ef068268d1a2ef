import random

import pytest

from bot.core.dice import Dice, face
from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.core.viewers import PUBLIC
from bot.referee.offline import OfflineGame, random_pilot
from bot.referee.scenarios import open_match, read_bundled
from tests.games.starfighter.dogfight import GAME


def played(name, seed, **pilots):
    game = OfflineGame(read_bundled(name), seed, pilots, {})
    throttles = {craft.throttle for _ in game.play() for craft in game.match.state.flying() if not craft.stopped}
    return game.match.state, throttles


def test_patrol_finishes_and_either_side_can_win_it():
    """`benchmarks/opponent.py` measures the balance."""
    tables, throttles = zip(*(played("patrol", seed) for seed in range(10)), strict=True)
    assert all(table.over for table in tables)
    assert sum(any(craft.kills for craft in table.craft.values()) for table in tables) > 5
    assert {"Blue", "Red"} <= {table.winner for table in tables}
    assert set().union(*throttles) == {"low", "high", "ab"}


@pytest.mark.parametrize(("side", "enemy"), [("Blue", "Red"), ("Red", "Blue")])
def test_the_computer_beats_random_play(side, enemy):
    assert sum(played("patrol", seed, **{enemy: "random"})[0].winner == side for seed in range(7)) >= 6


@pytest.mark.parametrize("name", ["intercept", "gauntlet"])
def test_either_side_can_win(name):
    yet_to_win = {"Blue", "Red"}
    for seed in range(8):
        yet_to_win.discard(played(name, seed)[0].winner)
        if not yet_to_win:
            break
    assert not yet_to_win


def answers(table, chance):
    """Random orders, once the pilot's have proved legal and every choice has read back."""
    for decision in GAME.rules.decisions(table):
        view, stage = GAME.view(table, {decision.side}), decision.stage
        doctrine = Doctrine({"": {topic.name: chance.choice(list(topic.answers)) for topic in GAME.topics}})
        question = Question(view, stage, [decision.unit], [], doctrine)
        [suggested] = GAME.pilots["doctrine"](question)
        assert GAME.orders.add_order(view, stage, [], suggested) == [suggested]
        for choice in GAME.orders.choices(view, stage, decision.unit, []):
            assert GAME.orders.read(view, str(choice.order)) == choice.order
        [order] = random_pilot(GAME, chance)(question)
        yield from GAME.orders.add_order(view, stage, [], order)


@pytest.mark.parametrize("name", ["patrol", "intercept", "gauntlet"])
@pytest.mark.parametrize("seed", range(4))
def test_random_play_holds_the_invariants(name, seed):
    table, chance = open_match(read_bundled(name), 0, 0, 0)[0].state, random.Random(seed)
    GAME.setup.configure(table, "arc", "cone" if seed % 2 else "line")
    dice = Dice(lambda identity, die, depth: face(str(seed), identity, die, depth))
    while not table.over:
        saved = table.model_dump_json()
        orders = list(answers(table, chance))
        assert GAME.state_type.model_validate_json(saved) == table
        for logged in GAME.rules.resolve(table, orders, dice):
            assert GAME.display.narrate(GAME.view(table, PUBLIC), logged.event).outcome
        for craft in table.flying():
            assert 1 <= craft.at.column <= table.columns
            assert 1 <= craft.at.row <= table.rows
            assert craft.hull_lost < craft.hull
    assert len({roll.identity for roll in dice.rolls}) == len(dice.rolls)
    every = table.craft.values()
    assert sum(craft.kills for craft in every) == sum(craft.status == "destroyed" for craft in every)
