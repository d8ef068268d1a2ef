"""Dice that anyone can check: each face is an HMAC of the turn's secret and the die's identity."""

import hashlib
import hmac
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from bot.core.viewers import Audience

Scores = tuple[int, int, int, int, int, int]
PIPS: Scores = (1, 2, 3, 4, 5, 6)


@dataclass(frozen=True)
class Pool:
    """How many dice a roll has, and what each face scores. The roller, the odds and the pilots all read this."""

    dice: int
    scores: Scores = PIPS
    reroll: Scores | None = None  # what the die earned by a natural 6 scores, if one is earned
    why: str = ""
    then: Pool | int = 1  # what each point scored is worth, or the dice that it earns, as a hit earns its damage

    @cached_property
    def mean(self) -> float:
        # A re-roll is worth r = sum/6 + r/6, as its own 6 rolls again.
        points = self.dice * (sum(self.scores) + sum(self.reroll or ()) / 5) / 6
        return points * (self.then if isinstance(self.then, int) else self.then.mean)


@dataclass(frozen=True, slots=True)
class Identity:
    """What a roll is for. No two rolls in a game share one, so a good roll cannot be moved."""

    turn: int
    step: str
    purpose: str
    unit: str
    mount: str = ""
    occurrence: int = 0
    audience: Audience = field(default=None, compare=False, kw_only=True)  # it has no effect on the faces

    def __str__(self) -> str:
        return f"{self.turn}|{self.step}|{self.purpose}|{self.unit}|{self.mount}|{self.occurrence}"


@dataclass(frozen=True, slots=True)
class Roll:
    """The result of rolling a pool."""

    identity: Identity
    pool: Pool
    chains: tuple[tuple[int, ...], ...]  # each die's face, then its re-rolls

    @property
    def faces(self) -> list[int]:
        return [face for chain in self.chains for face in chain]

    @property
    def first_score(self) -> int:
        return sum([self.pool.scores[chain[0] - 1] for chain in self.chains])

    @property
    def reroll_score(self) -> int:
        scores = self.pool.reroll
        return sum([scores[face - 1] for chain in self.chains for face in chain[1:]]) if scores else 0

    @property
    def score(self) -> int:
        return self.first_score + self.reroll_score

    def __str__(self) -> str:
        return "[" + " ".join("→".join(map(str, chain)) for chain in self.chains) + "]"


Thrower = Callable[[Identity, int, int], int]
"""Gives the face of one die, from its roll's identity, its place in the pool and its re-roll depth."""


class Dice:
    """Rolls pools, and remembers every roll for the log."""

    def __init__(self, throw: Thrower) -> None:
        self._throw = throw
        self.rolls: list[Roll] = []

    def roll(self, identity: Identity, pool: Pool) -> Roll:
        chains = tuple([self._chain(identity, pool, die) for die in range(pool.dice)])
        roll = Roll(identity, pool, chains)
        self.rolls.append(roll)
        return roll

    def _chain(self, identity: Identity, pool: Pool, die: int) -> tuple[int, ...]:
        """One die's face, and then its re-rolls for as long as it shows a 6."""
        faces = [self._throw(identity, die, 0)]
        while faces[-1] == 6 and pool.reroll is not None:
            faces.append(self._throw(identity, die, len(faces)))
        return tuple(faces)


def face(secret: str, identity: Identity, die: int, depth: int, sides: int = 6) -> int:
    """The face of one die, worked out from the turn's secret. `depth` is 0 for the die, and counts up its re-rolls."""
    digest = hmac.digest(secret.encode(), f"{identity}|{die}|{depth}".encode(), "sha256")
    # The last few byte values would favour the low faces: 252 and up, for a d6.
    return next(byte for byte in digest if byte < 256 - 256 % sides) % sides + 1


def dice_from(secret_of_turn: Callable[[int], str]) -> Dice:
    return Dice(lambda identity, die, depth: face(secret_of_turn(identity.turn), identity, die, depth))


def seeded_secret(seed: int, turn: int) -> str:
    """A turn's secret in a game that must come out the same each time."""
    return hashlib.sha256(f"{seed}|{turn}".encode()).hexdigest()[:32]


def commitment(secret: str) -> str:
    """The hash of a turn's secret. It is posted before the dice are rolled, to prove that the secret never changed."""
    return hashlib.sha256(secret.encode()).hexdigest()
