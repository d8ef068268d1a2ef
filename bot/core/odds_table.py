"""A question about odds, and a game's answer to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from bot.core.dice import Pool

MOST_COUNT = 100


@dataclass(frozen=True, slots=True)
class OddsQuestion:
    weapon: str
    target: str
    range: float
    count: int = 1
    level: int = 0


@dataclass(frozen=True, slots=True)
class OddsAnswer:
    attacker: str  # how many of what
    target: str  # "a ship with screen 1, 14 mu away"
    result: str  # what the score counts, such as "damage"
    pool: Pool | None  # None if the shot can have no effect
    note: str = ""


class OddsTable(Protocol):
    """The shots that a game can give odds for."""

    weapons: Mapping[str, str]  # each name, with a few words on it
    targets: Mapping[str, str]

    def answer(self, shot: OddsQuestion) -> OddsAnswer:
        """The dice that the rules would roll for a listed weapon and target, or a refusal."""
