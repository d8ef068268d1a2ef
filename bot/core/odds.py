"""The exact odds of a pool. A distribution is a list: the chance of scoring 0, then 1, and so on."""

import math
from itertools import accumulate

lazy import numpy as np  # large, and needed only once someone asks for odds

from bot.core.dice import Pool, Scores

Chances = list[float]
NEGLIGIBLE = 1e-15  # re-rolls have no end, so they are followed until a result is less likely than this


def distribution(pool: Pool) -> Chances:
    """The chance of each total that a pool can score."""
    cut = NEGLIGIBLE if _open_ended(pool) else 0
    if isinstance(pool.then, int):
        return _multiplied(_repeated(_die(pool), pool.dice, cut), pool.then)
    return _repeated(_exchanged(_die(pool), distribution(pool.then)), pool.dice, cut)


def variance(pool: Pool) -> float:
    """The variance of a pool's total. It needs the odds of only one die."""
    die = _die(pool)
    mean = math.sumprod(die, range(len(die)))
    spread = sum(chance * (score - mean) ** 2 for score, chance in enumerate(die))
    if isinstance(pool.then, int):
        return pool.dice * spread * pool.then**2
    return pool.dice * (spread * pool.then.mean**2 + mean * variance(pool.then))


def at_least(chances: Chances) -> Chances:
    """The chance of each score or more. Summed from the tail, so that a long shot keeps its digits."""
    return [min(1.0, chance) for chance in accumulate(reversed(chances))][::-1]


def _open_ended(pool: Pool) -> bool:
    return pool.reroll is not None or (isinstance(pool.then, Pool) and _open_ended(pool.then))


def _die(pool: Pool) -> Chances:
    """The distribution of the points that one of a pool's dice scores, with its re-rolls."""
    scores = pool.scores
    after_six = _reroll(pool.reroll) if pool.reroll else [1.0]
    chances = [0.0] * max(max(scores) + 1, scores[5] + len(after_six))
    for score in scores[:5]:
        chances[score] += 1 / 6
    for score, chance in enumerate(after_six, scores[5]):
        chances[score] += chance / 6
    return chances


def _reroll(scores: Scores) -> Chances:
    """The distribution of what a 6's re-roll adds: any number of further 6s, and then one other face."""
    chances: Chances = []
    from_sixes, chance = 0, 1 / 6
    while chance > NEGLIGIBLE:
        chances += [0.0] * (from_sixes + max(scores) + 1 - len(chances))
        for score in scores[:5]:
            chances[from_sixes + score] += chance
        from_sixes, chance = from_sixes + scores[5], chance / 6
    return chances


def _multiplied(points: Chances, worth: int) -> Chances:
    """The distribution when each point scored is worth a fixed amount."""
    if worth == 0:
        return [1.0]
    chances = [0.0] * ((len(points) - 1) * worth + 1)
    chances[::worth] = points
    return chances


def _exchanged(points: Chances, worth: Chances) -> Chances:
    """The distribution when each point scored is exchanged for a roll of `worth`."""
    total = np.array(points[-1:])
    for chance in reversed(points[:-1]):
        total = np.convolve(total, worth)
        total[0] += chance
    return total.tolist()


def _repeated(die: Chances, times: int, cut: float) -> Chances:
    """The sum of `times` dice, without the tail that is no likelier than `cut`.

    It works by doubling, so that 30 dice take a handful of additions.
    """
    scores = [score for score, chance in enumerate(die) if chance]
    if times == 0 or len(scores) == 1:  # only one total is possible
        return [0.0] * (scores[0] * times) + [1.0]
    step = math.gcd(*scores)  # a die that scores 0, 6 or 12 is added up in sixes
    total = one = _trimmed(np.array(die[::step]), cut)
    for bit in f"{times:b}"[1:]:
        total = np.convolve(total, total)
        if bit == "1":
            total = np.convolve(total, one)
        total = _trimmed(total, cut)
    return _multiplied(total.tolist(), step)


def _trimmed(chances: np.ndarray, cut: float) -> np.ndarray:
    if chances[-1] > cut:
        return chances
    return chances[: np.flatnonzero(chances > cut)[-1] + 1]
