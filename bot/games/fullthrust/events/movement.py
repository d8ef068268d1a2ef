"""From deployment to the end of step 2C."""

from dataclasses import dataclass

from bot.core.dice import Roll
from bot.core.events import Event
from bot.core.pictures import Point
from bot.games.fullthrust.state import Task


@dataclass(frozen=True, slots=True)
class Deployed(Event):
    ship: str
    at: Point
    course: int
    velocity: int


@dataclass(frozen=True, slots=True)
class PilotsRated(Event):
    rolls: tuple[Roll, ...]
    qualities: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class PowerSplit(Event):
    ship: str
    move: int
    attack: int
    defence: int
    repair: int


@dataclass(frozen=True, slots=True)
class InitiativeRolled(Event):
    rolls: tuple[Roll, ...]
    ranking: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Launched(Event):
    ship: str
    groups: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SalvoPlaced(Event):
    ship: str
    salvo: str
    at: Point
    type: str = "salvo"


@dataclass(frozen=True, slots=True)
class Moved(Event):
    ship: str
    helm: str
    at: Point
    course: int
    velocity: int


@dataclass(frozen=True, slots=True)
class Withdrew(Event):
    ship: str


@dataclass(frozen=True, slots=True)
class LeftDogfight(Event):
    group: str


@dataclass(frozen=True, slots=True)
class Flew(Event):
    group: str
    at: Point
    velocity: float
    charge: str | None


@dataclass(frozen=True, slots=True)
class FellShort(Event):
    group: str
    task: Task
    by: float
    obstacle: str | None


@dataclass(frozen=True, slots=True)
class Landed(Event):
    group: str
    ship: str
    roll: Roll
    ready_turn: int | None


@dataclass(frozen=True, slots=True)
class Reabsorbed(Event):
    group: str
    ship: str
