"""The odds of every weapon at every target, beside icepool and beside the dice that a game rolls."""

import math
from collections import Counter
from functools import cache, partial
from itertools import product

import pytest

from bot.core.dice import Dice, Identity, Pool, face
from bot.core.odds import at_least, distribution
from bot.core.odds_table import OddsQuestion
from bot.games import GAMES
from bot.referee.reference.odds import odds_of
from tests.games.fullthrust.book_dice import book_die

GAME = GAMES["fullthrust"]
LEVELS = {"ship": (0, 1, 2), "fighters": (0, 1, 2, 3, 4, 5), "salvo": (0,), "missile": (0,), "bolt": (0,)}
EDGES = (0.5, 2, 3, 4, 6, 8, 9, 10, 12, 15, 16, 18, 20, 24, 30, 36, 48, 60, 72)
RANGES = (0, *EDGES, *(edge + 0.01 for edge in EDGES))
ROLLS = 1500


def odds(*shot):
    return odds_of([GAME], OddsQuestion(*shot))


def test_the_sweeps_cover_every_target():
    assert set(LEVELS) == set(GAME.odds_table.targets)


@pytest.mark.rule("GEO-2", "ATK-1", "ATK-2", "ATK-3", "ATK-7", "ORD-3", "ORD-4", "ORD-5", "ORD-6", "DEF-1", "DEF-2")
@pytest.mark.rule("DEF-4", "DEF-8", "DEF-9", "DEF-10", "DEF-14", "DEF-15", "DEF-16", "DEF-17", "DEF-18", "DEF-19")
@pytest.mark.rule("DEF-20", "DEF-21", "DEF-23")
@pytest.mark.parametrize("weapon", GAME.odds_table.weapons)
def test_the_odds_agree_with_icepool(weapon):
    counts = (1, 6) if weapon.endswith(("fighters", "interceptors")) else (2,)
    for target, levels in LEVELS.items():
        for shot in product([weapon], [target], RANGES, counts, levels):
            ours, book = odds(*shot), book_die(*shot)
            expected = [book.quantity(score) / book.denominator() for score in range(len(ours.chances))]
            assert max(abs(a - b) for a, b in zip(ours.chances, expected, strict=True)) < 1e-9, shot
            assert math.isclose(sum(ours.chances), 1), shot
            assert math.isclose(ours.mean, book.mean(), abs_tol=1e-8), shot


def rolled(dice, pool, identity):
    score = dice.roll(identity, pool).score
    if isinstance(pool.then, int):
        return score * pool.then
    return sum(rolled(dice, pool.then, Identity(identity.turn, "4A", "damage", "B1", "", hit)) for hit in range(score))


def test_the_odds_agree_with_the_roller():
    shots = (
        (weapon, target, length, 2, level)
        for weapon, target, length in product(GAME.odds_table.weapons, LEVELS, (0, 3, 7, 13, 25))
        for level in LEVELS[target][:3]
    )
    pools = {pool for shot in shots if (pool := odds(*shot).volley.pool)}
    # By the Dvoretzky-Kiefer-Wolfowitz bound, fair dice stray this far once in a million pools.
    tolerance = math.sqrt(math.log(2e6) / (2 * ROLLS))
    throw = cache(partial(face, "seed"))  # every pool asks for the same faces
    for pool in {Pool(pool.dice, pool.scores, pool.reroll, then=pool.then) for pool in pools}:
        dice = Dice(throw)
        seen = Counter(rolled(dice, pool, Identity(turn, "4A", "fire", "B1")) for turn in range(ROLLS))
        chances = distribution(pool)
        assert all(chances[score] for score in seen), pool
        frequencies = at_least([seen[score] / ROLLS for score in range(len(chances))])
        assert frequencies == pytest.approx(at_least(chances), abs=tolerance), pool


@pytest.mark.rule("GEO-1")
def test_the_range_is_rounded_before_it_is_judged():
    assert [odds("fighters", "ship", length, 6).volley.pool.dice for length in (2.004, 2.006)] == [6, 5]
