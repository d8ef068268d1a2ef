"""What can happen on a mission."""

from dataclasses import dataclass

from bot.core.dice import Roll
from bot.core.events import Event
from bot.core.hexes import Facing, Hex
from bot.games.starfighter.state import Path, Throttle


@dataclass(frozen=True, slots=True)
class WaveArrived(Event):
    wave: int
    craft: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class InitiativeRolled(Event):
    rolls: tuple[Roll, ...]
    order: tuple[str, ...]
    tailed: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ThrottlesSet(Event):
    throttles: tuple[tuple[str, Throttle], ...]
    rolls: tuple[Roll, ...]


@dataclass(frozen=True, slots=True)
class Moved(Event):
    craft: str
    path: Path
    at: Hex
    facing: Facing
    status: str


@dataclass(frozen=True, slots=True)
class Fired(Event):
    firer: str
    target: str
    range: int
    roll: Roll


@dataclass(frozen=True, slots=True)
class Damaged(Event):
    firer: str
    target: str
    roll: Roll
    effects: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Destroyed(Event):
    craft: str
    by: str


@dataclass(frozen=True, slots=True)
class Conceded(Event):
    side: str


@dataclass(frozen=True, slots=True)
class MissionEnded(Event):
    winner: str | None
    kills: tuple[tuple[str, int], ...]
