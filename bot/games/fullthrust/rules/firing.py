"""The firing solution: a weapon's dice at a target, or the reason that it has none. All fire goes through it.

Ships' guns, fighters and point defence all come here, for the rules, previews, refusals and the computer alike.
What lies between two units, or guards one from every weapon, belongs in `firing_solution`.
"""

from enum import IntEnum, auto
from typing import Protocol

from bot.core.dice import Pool
from bot.games.fullthrust.geometry import distance
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Unit


class NoShot(IntEnum):
    """Why a weapon has no dice. Of several guns, the one that came nearest to firing has the highest reason."""

    IN_DOGFIGHT = auto()
    NOT_COVERED = auto()  # point defence may not engage it
    OUT_OF_RANGE = auto()
    AFT_ARC = auto()
    OUT_OF_ARC = auto()
    NO_EFFECT = auto()


class LineOfFire[Firer: Unit, Target: Unit]:
    """A firer and a target. It is measured once, however many weapons are tried along it."""

    __slots__ = ("firer", "into_dogfight", "length", "table", "target")

    def __init__(self, table: Table, firer: Firer, target: Target) -> None:
        self.table, self.firer, self.target = table, firer, target
        self.length = distance(firer.at, target.at)
        self.into_dogfight = dogfighting(target)


class Weapon[Firer: Unit, Target: Unit](Protocol):
    """Something to fire, and the way in which it is fired."""

    def can_reach_dogfights(self, options: Options) -> bool: ...

    def dice(self, line: LineOfFire[Firer, Target]) -> Pool | NoShot:
        """By its own rules of range, arc and effect."""


def firing_solution[Firer: Unit, Target: Unit](
    line: LineOfFire[Firer, Target], weapon: Weapon[Firer, Target]
) -> Pool | NoShot:
    if line.into_dogfight and not weapon.can_reach_dogfights(line.table.options):
        return NoShot.IN_DOGFIGHT
    return weapon.dice(line)


def dice_or_none(solution: Pool | NoShot) -> Pool | None:
    """The dice, or None in place of the reason that there are none."""
    return solution if isinstance(solution, Pool) else None


def dogfighting(unit: Unit) -> bool:
    return type(unit) is Group and unit.dogfight is not None


def sheltered(table: Table, unit: Unit) -> bool:
    """Whether the `sheltered_dogfights` option keeps ships and point defence from firing at it (DEF-3, DEF-13)."""
    return table.options.sheltered_dogfights and dogfighting(unit)


def open_to_fire(table: Table, side: str) -> list[Unit]:
    """The enemies that a side's ships may fire at."""
    enemies = table.enemies(side)
    return [enemy for enemy in enemies if not dogfighting(enemy)] if table.options.sheltered_dogfights else enemies
