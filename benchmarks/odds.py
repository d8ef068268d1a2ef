"""Times the exact odds of a 30-die volley beside icepool's."""

import statistics
import time

import icepool
from rows import heading, row

from bot.core.odds import distribution
from bot.core.odds_table import OddsQuestion
from bot.games import GAMES

RUNS = 30
DICE = 30
SAME_DEPTH = 19  # re-rolls: ours are followed until a result is less likely than 1e-15
USUAL_DEPTH = 9  # the default of icepool's explode()


def ours():
    return distribution(GAMES["fullthrust"].odds_table.answer(OddsQuestion("beam3", "ship", 6, DICE // 3)).pool)


def theirs(depth):
    """icepool's answer. Its die is built afresh each time, since a die remembers its sums."""
    die = icepool.Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=depth)
    return (DICE @ die).probabilities()


def median_ms(work):
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def main() -> None:
    own = median_ms(ours)
    heading(f"Exact odds of {DICE} beam dice at an unscreened ship, median")
    for depth in (SAME_DEPTH, USUAL_DEPTH):
        gap = max(abs(mine - float(other)) for mine, other in zip(ours(), theirs(depth), strict=False))
        other = median_ms(lambda depth=depth: theirs(depth))
        beside = f"{own:.2f} ms; icepool {other:.0f} ms, and differs by {gap:.0e}"
        row(f"as fast as icepool, {depth} re-rolls deep", other / own, "x", 10, beside, "at least")


if __name__ == "__main__":
    main()
