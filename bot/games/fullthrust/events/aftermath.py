"""The end of the turn, and of the battle."""

from dataclasses import dataclass

from bot.core.dice import Roll
from bot.core.events import Event


@dataclass(frozen=True, slots=True)
class RepairTried(Event):
    ship: str
    system: str
    parties: int
    roll: Roll
    fixed: bool


@dataclass(frozen=True, slots=True)
class BurntOut(Event):
    missile: str


@dataclass(frozen=True, slots=True)
class Reunited(Event):
    group: str
    strength: int


@dataclass(frozen=True, slots=True)
class Conceded(Event):
    side: str


@dataclass(frozen=True, slots=True)
class BattleEnded(Event):
    winner: str | None
    on_points: bool
    scores: tuple[tuple[str, int], ...]
