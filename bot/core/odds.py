"""The exact odds of a pool. A distribution is a list: the chance of scoring 0, then 1, and so on."""

from itertools import accumulate, zip_longest
from operator import mul

from bot.core.dice import Pool, Scores

Chances = list[float]
NEGLIGIBLE = 1e-15  # re-rolls have no end, so they are followed until a result is less likely than this


def distribution(pool: Pool) -> Chances:
    die = _die(pool.scores, _chain(pool.reroll) if pool.reroll else [1.0])
    worth = [0.0] * pool.then + [1.0] if isinstance(pool.then, int) else distribution(pool.then)
    return _repeated(_spent(die, worth), pool.dice, NEGLIGIBLE if _open_ended(pool) else 0)


def at_least(chances: Chances) -> Chances:
    """The chance of each score or more. Summed from the tail, so that a long shot keeps its digits."""
    return [min(1.0, chance) for chance in accumulate(reversed(chances))][::-1]


def _open_ended(pool: Pool) -> bool:
    return pool.reroll is not None or (isinstance(pool.then, Pool) and _open_ended(pool.then))


def _die(scores: Scores, after_six: Chances) -> Chances:
    chances = [0.0] * max(max(scores) + 1, scores[5] + len(after_six))
    for score in scores[:5]:
        chances[score] += 1 / 6
    for score, chance in enumerate(after_six, scores[5]):
        chances[score] += chance / 6
    return chances


def _chain(scores: Scores) -> Chances:
    """What a 6 earns: any number of further 6s, and then one other face."""
    chances: Chances = []
    banked, chance = 0, 1 / 6
    while chance > NEGLIGIBLE:
        chances += [0.0] * (banked + max(scores) + 1 - len(chances))
        for score in scores[:5]:
            chances[banked + score] += chance
        banked, chance = banked + scores[5], chance / 6
    return chances


def _spent(points: Chances, worth: Chances) -> Chances:
    """Each point scored is exchanged for a roll of `worth`."""
    if worth == [0, 1]:
        return points
    total: Chances = []
    earned = [1.0]
    for chance in points:
        total = [before + chance * more for before, more in zip_longest(total, earned, fillvalue=0.0)]
        earned = _added(earned, worth, 0)
    return total


def _repeated(die: Chances, times: int, cut: float) -> Chances:
    """By doubling, so that 30 dice take a handful of additions."""
    total = [1.0]
    for bit in f"{times:b}":
        total = _added(total, total, cut)
        if bit == "1":
            total = _added(total, die, cut)
    return total


def _added(first: Chances, second: Chances, cut: float) -> Chances:
    """The sum of two independent rolls, without the tail that is no likelier than `cut`."""
    backwards, last = second[::-1], len(second) - 1
    total: Chances = [sum(map(mul, first, backwards[start:])) for start in range(last, 0, -1)]
    total += [sum(map(mul, first[start : start + last + 1], backwards)) for start in range(len(first))]
    while total[-1] <= cut:
        total.pop()
    return total
