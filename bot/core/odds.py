"""The exact odds of a pool. A distribution is a list: the chance of scoring 0, then 1, and so on."""

from itertools import accumulate, zip_longest
from operator import mul

from bot.core.dice import Pool, Scores

Chances = list[float]
NEGLIGIBLE = 1e-15  # re-rolls have no end, so they are followed until a result is less likely than this


def distribution(pool: Pool) -> Chances:
    """The chance of each total that a pool can score."""
    after_six = _reroll(pool.reroll) if pool.reroll else _certain(0)
    die = _die(pool.scores, after_six)
    worth = _certain(pool.then) if isinstance(pool.then, int) else distribution(pool.then)
    cut = NEGLIGIBLE if _open_ended(pool) else 0
    return _repeated(_exchanged(die, worth), pool.dice, cut)


def at_least(chances: Chances) -> Chances:
    """The chance of each score or more. Summed from the tail, so that a long shot keeps its digits."""
    return [min(1.0, chance) for chance in accumulate(reversed(chances))][::-1]


def _certain(score: int) -> Chances:
    return [0.0] * score + [1.0]


def _open_ended(pool: Pool) -> bool:
    return pool.reroll is not None or (isinstance(pool.then, Pool) and _open_ended(pool.then))


def _die(scores: Scores, after_six: Chances) -> Chances:
    """The distribution of one die, where a 6 also adds a score from `after_six`."""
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


def _exchanged(points: Chances, worth: Chances) -> Chances:
    """The distribution when each point scored is exchanged for a roll of `worth`."""
    if worth == [0, 1]:
        return points
    total: Chances = []
    earned = [1.0]
    for chance in points:
        total = [before + chance * more for before, more in zip_longest(total, earned, fillvalue=0.0)]
        earned = _convolve(earned, worth, 0)
    return total


def _repeated(die: Chances, times: int, cut: float) -> Chances:
    """The sum of `times` dice. It works by doubling, so that 30 dice take a handful of additions."""
    total = [1.0]
    for bit in f"{times:b}":
        total = _convolve(total, total, cut)
        if bit == "1":
            total = _convolve(total, die, cut)
    return total


def _convolve(first: Chances, second: Chances, cut: float) -> Chances:
    """The sum of two independent rolls, without the tail that is no likelier than `cut`."""
    backwards, last = second[::-1], len(second) - 1
    total: Chances = [sum(map(mul, first, backwards[start:], strict=False)) for start in range(last, 0, -1)]
    total += [sum(map(mul, first[start : start + last + 1], backwards, strict=False)) for start in range(len(first))]
    while total[-1] <= cut:
        total.pop()
    return total
