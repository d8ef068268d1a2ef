"""How each kind of damage passes through armour, whether one row or a Phalon shell."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from bot.games.fullthrust.events import WeaponRoll

Penetration = Literal["normal", "half", "salvo", "piercing", "bypass"]
_UNDER_ALL = 1000  # a depth that skips every layer


@dataclass(slots=True)
class Damage:
    """All that one attack does to one ship."""

    by_depth: Counter[int] = field(default_factory=Counter)  # by how many layers it skips
    piercing: list[int] = field(default_factory=list)
    wrecks: list[str] = field(default_factory=list)  # a system's name, for each hit that wrecks one
    shots: list[WeaponRoll] = field(default_factory=list)

    def add(self, shot: WeaponRoll, penetration: Penetration = "normal") -> Damage:
        self.shots.append(shot)
        roll = shot.roll
        if penetration == "piercing":
            self.piercing += shot.hits
        elif penetration == "bypass":
            self.by_depth[_UNDER_ALL] += shot.total
        elif penetration != "normal":
            # Each torpedo is halved by itself, and a salvo as a whole. The armour takes the larger half.
            hits = [shot.total] if penetration == "salvo" else shot.hits
            for hit in hits:
                self.by_depth.update({0: hit - hit // 2, 1: hit // 2})
        else:
            # Each die earned by a 6 starts one layer deeper than the last.
            self.by_depth[0] += shot.total - roll.reroll_score
            for chain in roll.chains:
                for depth, face in enumerate(chain[1:], 1):
                    self.by_depth[depth] += roll.pool.reroll[face - 1] if roll.pool.reroll else 0
        return self

    def through(self, layers: list[int]) -> tuple[list[int], int]:
        """The boxes left in each layer, and the damage that reaches the hull."""
        left, hull = list(layers), 0
        standing = [layer for layer, boxes in enumerate(layers) if boxes]
        hits = [(standing[depth:], amount, amount) for depth, amount in sorted(self.by_depth.items())]
        hits += [(standing, amount, 1) for amount in self.piercing]
        for met, amount, most in hits:  # the layers that it meets, its damage, and the most that one layer takes
            for layer in met:
                taken = min(amount, most, left[layer])
                left[layer] -= taken
                amount -= taken
            hull += amount
        return left, hull
