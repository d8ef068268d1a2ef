"""Times the exact odds of a 30-die volley beside icepool's, for every weapon against every target."""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import product
from statistics import median

import icepool
from rows import heading, row

from bot.core.errors import Refusal
from bot.core.odds import distribution
from bot.core.odds_table import OddsQuestion
from bot.games import GAMES

DICE = 30
RUNS = 7
TARGET = 100
DEPTH = 9  # of icepool's re-rolls, as in its explode(); ours go about twice as deep


def volleys():
    """Each different roll that a weapon makes at close range, as 30 dice, with the weapons that make it."""
    weapons = {}
    for game in GAMES.values():
        table = game.odds_table
        for weapon, target, level in product(table.weapons, table.targets, range(3)):
            with suppress(Refusal):
                if pool := table.answer(OddsQuestion(weapon, target, range=1, count=6, level=level)).pool:
                    weapons.setdefault(replace(pool, dice=DICE, why=""), {}).setdefault(weapon, (target, level))
    return weapons


def as_icepool(pool):
    """icepool's die for a pool. It is built afresh each time, since a die remembers its sums."""
    again = icepool.Die([*pool.reroll[:5], pool.reroll[5] + icepool.Again], again_depth=DEPTH) if pool.reroll else 0
    points = pool.dice @ icepool.Die([*pool.scores[:5], pool.scores[5] + again])
    return points * pool.then if isinstance(pool.then, int) else points @ as_icepool(pool.then)


def cpu_ms(work, times):
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) * 1000 / times


def compare(pool, weapons) -> None:
    # The two take turns, so that a busy moment slows both.
    pairs = [
        (cpu_ms(lambda: distribution(pool), 50), cpu_ms(lambda: as_icepool(pool).probabilities(), 1))
        for _ in range(RUNS)
    ]
    ours, theirs = map(median, zip(*pairs, strict=True))
    die = as_icepool(pool)
    gap = max(abs(chance - float(die.probability(score))) for score, chance in enumerate(distribution(pool)))
    weapon, (target, level) = next(iter(weapons.items()))
    beside = f"{ours:.3f} ms; icepool {theirs:.1f} ms, and differs by {gap:.0e}; weapons: {len(weapons)}"
    row(f"{weapon} at {target}, level {level}", theirs / ours, "x", TARGET, beside, "at least")


def main() -> None:
    heading(f"Exact odds of {DICE} dice, times as fast as icepool: a row for each different roll, median CPU")
    for pool, weapons in volleys().items():
        compare(pool, weapons)


if __name__ == "__main__":
    main()
