"""What holds at every stage of any game, tried on seeded random play."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import chain

import pytest

from bot.core.errors import Refusal
from bot.core.viewers import PUBLIC
from bot.games.fullthrust.events import CraftHit, Grown, ShipHit
from bot.games.fullthrust.orders import Fly
from bot.games.fullthrust.state import Mission, Sealed
from tests.games.fullthrust.play.driver import GAME, Playthrough, answer, questions
from tests.games.fullthrust.play.scenarios import ONE_OPTION, SCENARIOS


def games(seeds):
    """Random play; and Blue at random against the computer, which makes the fighters meet."""
    runs = [(name, seed) for name in SCENARIOS for seed in range(seeds)] + [(name, seeds) for name in ONE_OPTION]
    cases = [(name, seed, pilot) for name, seed in runs for pilot in ("random", "computer")]
    return pytest.mark.parametrize("game", cases, indirect=True, ids=lambda case: "-".join(map(str, case)))


@pytest.fixture
def game(request):
    name, seed, pilot = request.param
    return Playthrough((SCENARIOS | ONE_OPTION)[name], seed, pilot, Blue="random")


def mount(game, shot):
    """A group has one shot, and its ace another. A burst or a jump strikes each victim once."""
    identity = shot.roll.identity
    if identity.purpose in ("burst", "shock"):
        return f"at {identity.mount}"
    return shot.weapon if identity.unit in game.state.table.ships or shot.weapon == "ace" else ""


@games(6)
def test_nothing_fires_twice_in_a_turn_and_no_roll_repeats(game):
    game.finish()
    shots = Counter(
        (each.turn, each.event.firer, mount(game, shot))
        for each in game.logged_events
        if isinstance(each.event, ShipHit | CraftHit)
        for shot in each.event.shots
    )
    assert set(shots.values()) == {1}
    once = Counter((firer, gun) for _, firer, gun in shots if gun.startswith(("mkp", "scattergun", "submunition")))
    assert set(once.values()) <= {1}
    assert set(Counter(str(roll.identity) for roll in game.rolls).values()) == {1}


def fighters(table):
    """A split group's parts count together."""
    strengths = Counter()
    for group in table.groups.values():
        assert group.strength >= 0
        strengths[group.part_of or group.tag] += group.strength
    return strengths


@games(6)
def test_fighters_are_never_created_except_in_a_womb(game):
    before = fighters(game.state.table)
    assert set(before.values()) == {6}
    for _ in chain(game.stages(), [None]):
        now = fighters(game.state.table)
        assert now <= before + Counter({each.group: 6 for each in game.events(Grown) if each.group not in before})
        before = now


@games(4)
def test_nothing_is_spent_that_is_not_there(game):
    for _ in chain(game.stages(), [None]):
        for ship in game.state.table.ships.values():
            assert min(amount for _, amount in ship.power) >= 0
            assert ship.power.total <= sum(ship.generators)
            assert ship.consumed >= 0
            assert ship.hull_left >= (ship.status == "flying")
            assert min([0, *ship.layers, *(min(each.loads, each.extended) for each in ship.systems)]) == 0
        for group in game.state.table.groups.values():
            assert all(n <= group.load.get(store, 0) + (group.role == "torpedo") for store, n in group.used.items())


@games(2)
def test_a_saved_game_loads_equal_and_plays_on_the_same(game):
    loaded, expected = None, []
    for orders in game.stages():
        assert loaded is None or loaded == game.state
        loaded = GAME.state_type.model_validate_json(game.state.model_dump_json())
        assert loaded == game.state
        assert GAME.rules.decisions(loaded) == GAME.rules.decisions(game.state)
        expected += GAME.rules.resolve(loaded, orders, game.dice())
    assert loaded == game.state
    assert expected == game.logged_events


@games(4)
def test_every_pilot_suggests_only_legal_orders_and_answers_for_every_unit(game):
    for _ in game.stages():
        for question in questions(game.state):
            for pilot in GAME.pilots.values():
                if question.stage == "activation":
                    plan = [
                        GAME.orders.add_order(question.view, question.stage, [], order)[-1] for order in pilot(question)
                    ]
                else:
                    plan = answer(question, pilot)
                # A ship with no damage control party has nothing to say about repairs.
                ships = game.state.table.ships.values() if question.stage == "repairs" else []
                idle = {ship.tag for ship in ships if not ship.parties}
                assert {order.unit for order in plan} | idle == set(question.units) | idle


def legal_choices(question):
    for unit in question.units:
        for order in dict.fromkeys(each.order for each in GAME.orders.choices(question.view, question.stage, unit, [])):
            with suppress(Refusal):
                yield order, GAME.orders.add_order(question.view, question.stage, [], order)[-1]


def as_typed(order):
    """That a mission is a pilot's own holding pattern is no part of its line."""
    if isinstance(order, Fly):
        return replace(order, mission=order.mission.model_copy(update={"provisional": False}))
    return order


@games(1)
def test_every_legal_choice_reads_back_as_the_same_order(game):
    for orders in game.stages():
        offered = [order for question in questions(game.state) for pair in legal_choices(question) for order in pair]
        for order in dict.fromkeys([*orders, *offered]):
            assert GAME.orders.read(GAME.view(game.state, PUBLIC), str(order)) == as_typed(order)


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
