"""What holds at every stage of any game, tried on seeded random play. Each game is played once, under every check."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import chain

import pytest

from bot.core.errors import Refusal
from bot.core.viewers import PUBLIC
from bot.games.fullthrust.events import CraftHit, ShipHit
from bot.games.fullthrust.orders.mission import Fly
from bot.games.fullthrust.systems.hangar import Grown
from tests.games.fullthrust.play.driver import GAME, Playthrough, answer, questions
from tests.games.fullthrust.play.scenarios import ONE_OPTION, SCENARIOS

RUNS = [(name, seed) for name in SCENARIOS for seed in range(6)] + [(name, 0) for name in ONE_OPTION]
# The slower checks are made on this many of each scenario's seeds.
PILOT_SEEDS, SAVING_SEEDS, READING_SEEDS = 4, 2, 1


@pytest.mark.parametrize("pilot", ["random", "computer"])
@pytest.mark.parametrize(("name", "seed"), RUNS)
def test_the_invariants_hold_at_every_stage(name, seed, pilot):
    """Random play; and Blue at random against the computer, which makes the fighters meet."""
    game = Playthrough((SCENARIOS | ONE_OPTION)[name], seed, pilot, Blue="random")
    strengths = fighters(game.state.table)
    assert set(strengths.values()) == {6}
    copy, expected = None, []
    for orders in chain(game.stages(), [None]):
        check_nothing_is_spent_that_is_not_there(game.state.table)
        check_fighters_are_never_created_except_in_a_womb(game, strengths)
        strengths = fighters(game.state.table)
        if copy is not None:
            assert (copy, expected) == (game.state, game.logged_events), "a saved game plays on the same"
        if orders is None:
            break
        if seed < PILOT_SEEDS:
            check_every_pilot_gives_legal_orders_for_every_unit(game.state)
        if seed < READING_SEEDS:
            check_every_legal_choice_reads_back_as_the_same_order(game.state, orders)
        if seed < SAVING_SEEDS:
            copy = saved_and_loaded(game.state)
            expected += GAME.rules.resolve(copy, orders, game.dice())
    check_nothing_fires_twice_in_a_turn_and_no_roll_repeats(game)


def mount(game, shot):
    """A group has one shot, and its ace another. A burst or a jump strikes each victim once."""
    identity = shot.roll.identity
    if identity.purpose in ("burst", "shock"):
        return f"at {identity.mount}"
    return shot.weapon if identity.unit in game.state.table.ships or shot.weapon == "ace" else ""


def check_nothing_fires_twice_in_a_turn_and_no_roll_repeats(game):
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


def check_fighters_are_never_created_except_in_a_womb(game, before):
    grown = Counter({each.group: 6 for each in game.events(Grown) if each.group not in before})
    assert fighters(game.state.table) <= before + grown


def check_nothing_is_spent_that_is_not_there(table):
    for ship in table.ships.values():
        assert min(amount for _, amount in ship.power) >= 0
        assert ship.power.total <= sum(ship.generators)
        assert ship.consumed >= 0
        assert ship.hull_left >= (ship.status == "flying")
        assert min([0, *ship.layers, *(min(each.loads, each.extended) for each in ship.systems)]) == 0
    for group in table.groups.values():
        assert all(n <= group.load.get(store, 0) + (group.role == "torpedo") for store, n in group.used.items())


def saved_and_loaded(state):
    loaded = GAME.state_type.model_validate_json(state.model_dump_json())
    assert loaded == state
    assert GAME.rules.decisions(loaded) == GAME.rules.decisions(state)
    return loaded


def check_every_pilot_gives_legal_orders_for_every_unit(state):
    for question in questions(state):
        for pilot in GAME.pilots.values():
            if question.stage == "activation":
                plan = [
                    GAME.orders.add_order(question.view, question.stage, [], order)[-1] for order in pilot(question)
                ]
            else:
                plan = answer(question, pilot)
            # A ship with no damage control party has nothing to say about repairs.
            ships = state.table.ships.values() if question.stage == "repairs" else []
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


def check_every_legal_choice_reads_back_as_the_same_order(state, orders):
    offered = [order for question in questions(state) for pair in legal_choices(question) for order in pair]
    for order in dict.fromkeys([*orders, *offered]):
        assert GAME.orders.read(GAME.view(state, PUBLIC), str(order)) == as_typed(order)
