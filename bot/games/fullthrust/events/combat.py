"""Declarations, fire and damage."""

from dataclasses import dataclass

from bot.core.dice import Roll
from bot.core.events import Event
from bot.games.fullthrust.state import Stance


@dataclass(frozen=True, slots=True)
class SalvoSought(Event):
    salvo: str
    target: str | None
    rolls: tuple[Roll, ...]


@dataclass(frozen=True, slots=True)
class BoltArmed(Event):
    bolt: str
    caught: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Declared(Event):
    group: str
    target: str
    manner: str
    system: str | None
    store: str | None = None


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
class WeaponRoll:
    """What one weapon rolled, with the damage dice that its hits earned."""

    weapon: str
    roll: Roll
    damage: Roll | None = None

    @property
    def hits(self) -> list[int]:
        """The damage of each hit."""
        each = self.roll.pool.then
        if isinstance(each, int):
            return [each] * self.roll.score
        scores = [each.scores[face - 1] for face in self.damage.faces] if self.damage else []
        return [sum(scores[first : first + each.dice]) for first in range(0, len(scores), each.dice)]

    @property
    def total(self) -> int:
        return sum(self.hits)


@dataclass(frozen=True, slots=True)
class ShipHit(Event):
    firer: str
    target: str
    range: float
    shots: tuple[WeaponRoll, ...]
    armour: int
    hull: int
    wrecked: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CraftHit(Event):
    firer: str
    targets: tuple[str, ...]
    range: float
    shots: tuple[WeaponRoll, ...]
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
class MoraleTested(Event):
    group: str
    roll: Roll
    most: int  # the highest roll that passes
    broken: bool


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
