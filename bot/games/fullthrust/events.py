"""What can happen in a battle."""

from dataclasses import dataclass

from bot.core.dice import Roll
from bot.core.events import Event
from bot.core.pictures import Point
from bot.games.fullthrust.state import Stance, Task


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
class SalvoSought(Event):
    salvo: str
    target: str | None
    rolls: tuple[Roll, ...]


@dataclass(frozen=True, slots=True)
class Declared(Event):
    group: str
    target: str
    manner: str
    system: str | None


@dataclass(frozen=True, slots=True)
class Intercepting(Event):
    escort: str
    group: str


@dataclass(frozen=True, slots=True)
class Intercepted(Event):
    escort: str
    group: str
    stance: Stance
    fought: bool
    part: str  # the fighters that were stopped
    stopped: int
    attacking: int
    roll: Roll | None


@dataclass(frozen=True, slots=True)
class DogfightJoined(Event):
    groups: tuple[tuple[str, int], ...]  # each with its strength


@dataclass(frozen=True, slots=True)
class AdfcSet(Event):
    ship: str
    mount: str
    ward: str | None


@dataclass(frozen=True, slots=True)
class Shot:
    weapon: str
    roll: Roll
    damage: Roll | None = None


@dataclass(frozen=True, slots=True)
class ShipHit(Event):
    firer: str
    target: str
    range: float
    shots: tuple[Shot, ...]
    armour: int
    hull: int
    wrecked: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CraftHit(Event):
    firer: str
    targets: tuple[str, ...]
    range: float
    shots: tuple[Shot, ...]
    kills: tuple[int, ...]
    left: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class CaughtInBlast(Event):
    group: str
    roll: Roll
    lost: int


@dataclass(frozen=True, slots=True)
class ThresholdChecked(Event):
    ship: str
    row: int
    lost_on: int
    rolls: tuple[Roll, ...]
    lost: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Destroyed(Event):
    unit: str
    side: str
    aboard: bool = False


@dataclass(frozen=True, slots=True)
class HeldFire(Event):
    ship: str


@dataclass(frozen=True, slots=True)
class Lapsed(Event):
    unit: str
    target: str


@dataclass(frozen=True, slots=True)
class RepairTried(Event):
    ship: str
    system: str
    parties: int
    roll: Roll
    fixed: bool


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
