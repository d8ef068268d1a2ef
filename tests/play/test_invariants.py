"""What holds at every stage of any game, tried on seeded random play."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from bot.core.errors import Refusal
from bot.games.fullthrust.events import CraftHit, ShipHit
from bot.games.fullthrust.state import Mission, Sealed
from tests.play.driver import GAME, Playthrough, answer, questions
from tests.play.scenarios import SCENARIOS


def games(seeds):
    """Random play; and Blue at random against the computer, which makes the fighters meet."""
    cases = [(name, seed, pilot) for name in SCENARIOS for seed in range(seeds) for pilot in ("random", "computer")]
    return pytest.mark.parametrize("game", cases, indirect=True, ids=lambda case: "-".join(map(str, case)))


@pytest.fixture
def game(request):
    name, seed, pilot = request.param
    return Playthrough(SCENARIOS[name], seed, pilot, Blue="random")


@games(6)
def test_nothing_fires_twice_in_a_turn_and_no_roll_repeats(game):
    game.finish()
    shots = Counter(
        (each.turn, each.event.firer, shot.weapon if each.event.firer in game.state.table.ships else "")
        for each in game.happenings
        if isinstance(each.event, ShipHit | CraftHit)
        for shot in each.event.shots
    )
    assert set(shots.values()) == {1}
    assert set(Counter(str(roll.identity) for roll in game.rolls).values()) == {1}


def fighters(table):
    """A split group's parts count together."""
    strengths = Counter()
    for group in table.groups.values():
        assert group.strength >= 0
        strengths[group.part_of or group.tag] += group.strength
    return strengths


@games(6)
def test_fighters_are_never_created(game):
    before = fighters(game.state.table)
    assert set(before.values()) == {6}
    for _ in game.stages():
        now = fighters(game.state.table)
        assert now <= before
        before = now
    assert fighters(game.state.table) <= before


@games(2)
def test_a_saved_game_loads_equal_and_plays_on_the_same(game):
    loaded, expected = None, []
    for orders in game.stages():
        assert loaded is None or loaded == game.state
        loaded = GAME.state_type.model_validate_json(game.state.model_dump_json())
        assert loaded == game.state
        assert GAME.decisions(loaded) == GAME.decisions(game.state)
        expected += GAME.resolve(loaded, orders, game.dice())
    assert loaded == game.state
    assert expected == game.happenings


@games(4)
def test_every_pilot_suggests_only_legal_orders_and_answers_for_every_unit(game):
    for _ in game.stages():
        for question in questions(game.state):
            for pilot in GAME.pilots.values():
                if question.stage == "activation":
                    plan = [GAME.amend(question.view, question.stage, [], order)[-1] for order in pilot(question)]
                else:
                    plan = answer(question, pilot)
                # A ship that has lost its last damage control party has nothing to say.
                idle = {tag for tag, ship in game.state.table.ships.items() if not ship.parties}
                assert {order.unit for order in plan} | idle == set(question.units) | idle


def legal_choices(question):
    for unit in question.units:
        for order in dict.fromkeys(each.order for each in GAME.choices(question.view, question.stage, unit, [])):
            with suppress(Refusal):
                yield order, GAME.amend(question.view, question.stage, [], order)[-1]


@games(1)
def test_every_legal_choice_reads_back_as_the_same_order(game):
    for orders in game.stages():
        offered = [order for question in questions(game.state) for pair in legal_choices(question) for order in pair]
        for order in dict.fromkeys([*orders, *offered]):
            assert GAME.read(GAME.view(game.state, None), str(order)) == order


@games(1)
def test_the_computer_is_blind_to_what_the_enemy_has_sealed(game):
    computer = GAME.pilots["computer"]
    for _ in game.stages():
        table = game.state.table
        for question in questions(game.state):
            side = question.view.side
            others = [group.tag for group in table.groups.values() if group.side != side]
            lies = Sealed(
                missions=dict.fromkeys(others, Mission(task="close", target=question.units[0])),
                stances=dict.fromkeys(others, "pursue"),
            )
            sealed = dict.fromkeys(table.sides, lies) | {side: game.state.sealed[side]}
            view = GAME.view(game.state.model_copy(update={"sealed": sealed}), side)
            assert answer(replace(question, view=view), computer) == answer(question, computer)
