"""The hits that each target can expect from the fire given to it so far, so that a side's fire can be shared out."""

import math
from collections.abc import Iterable
from functools import lru_cache
from statistics import NormalDist

from bot.core.dice import Pool
from bot.core.odds import variance
from bot.games.fullthrust.ai.values import boxes_left, worth
from bot.games.fullthrust.units import Unit

_NORMAL = NormalDist()
MOST_RISK = 0.4  # of being wasted, for an attack to be worth declaring or ordnance worth launching
BEAM_VARIANCE = 1.5  # for each hit expected of beam dice


_variance = lru_cache(maxsize=1024)(variance)


class Forecast:
    """The hits that each target should take. They are treated as normally distributed, as exact odds cost too much."""

    def __init__(self) -> None:
        self._hits: dict[str, tuple[float, float]] = {}  # the mean and the variance, by target

    def copy(self) -> Forecast:
        other = Forecast()
        other._hits = dict(self._hits)
        return other

    def add(self, target: Unit, pools: Iterable[Pool], share: float = 1) -> None:
        """Count some fire at a target. `share` is how much of it should still be there to be rolled."""
        for pool in pools:
            self._add(target.tag, share * pool.mean, share * _variance(pool))

    def add_hits(self, tag: str, hits: float) -> None:
        """Count fire of which only the mean is known."""
        self._add(tag, hits, BEAM_VARIANCE * hits)

    def _add(self, tag: str, mean: float, variance: float) -> None:
        if mean > 0 and variance > 0:
            mean_so_far, variance_so_far = self._hits.get(tag, (0, 0))
            self._hits[tag] = mean_so_far + mean, variance_so_far + variance

    def hits(self, target: Unit) -> float:
        return self._hits[target.tag][0] if target.tag in self._hits else 0

    def chance_of(self, target: Unit, hits: float) -> float:
        """The chance that it takes at least so many."""
        if target.tag not in self._hits:
            return 0
        mean, variance = self._hits[target.tag]
        return _NORMAL.cdf((mean - hits + 0.5) / math.sqrt(variance))

    def chance_destroyed(self, target: Unit) -> float:
        return self.chance_of(target, boxes_left(target))

    def gain(self, target: Unit, hits: float) -> float:
        """The points that some more hits should add, leaving out those that would be wasted."""
        if target.tag not in self._hits:
            return worth(target, hits)
        whole = boxes_left(target)
        useful = self._shortfall(target, whole) - self._shortfall(target, whole - hits)
        return worth(target, useful, left=max(useful, 1, whole - self.hits(target)))

    def _shortfall(self, target: Unit, hits: float) -> float:
        """By how much, on average, its hits will fall short of this number."""
        mean, variance = self._hits[target.tag]
        deviation = math.sqrt(variance)
        score = (hits - mean) / deviation
        return deviation * (score * _NORMAL.cdf(score) + _NORMAL.pdf(score))
