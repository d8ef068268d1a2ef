"""The two ways in which a ship repairs itself: with damage control parties, or by regrowth (SEQ-14)."""

from collections.abc import Sequence
from typing import Protocol

from bot.core.text import count
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System

MOST_PARTIES = 3
REGROWTH = 4  # the least roll that regrows a system
REGROWTH_BIOMASS = 1  # what a regrowth uses if it succeeds


class RepairMethod(Protocol):
    """Effort is counted in parties, or in power."""

    biomass: int  # what a repair that succeeds uses

    def budget(self, ship: Ship) -> int:
        """The effort that the ship has this turn."""

    def efforts(self, system: System) -> Sequence[int]:
        """What can be spent on one system, the most first."""

    def faces(self, effort: int) -> range:
        """The faces on which a repair succeeds."""

    def needs(self, effort: int) -> str:
        """The roll that it needs, for the report."""


class DamageControl:
    biomass = 0

    def budget(self, ship: Ship) -> int:
        return ship.parties

    def efforts(self, system: System) -> Sequence[int]:
        return range(MOST_PARTIES, 0, -1)

    def faces(self, effort: int) -> range:
        return range(1, effort + 1)

    def needs(self, effort: int) -> str:
        return f"{count(effort, 'party', 'parties')}, needs {effort} or less"


class Regrowth:
    biomass = REGROWTH_BIOMASS

    def budget(self, ship: Ship) -> int:
        """Its repair pool, while it has biomass to spare."""
        return ship.power.repair if ship.hull_left > self.biomass else 0

    def efforts(self, system: System) -> Sequence[int]:
        return [system.mass]

    def faces(self, effort: int) -> range:
        return range(REGROWTH, 7)

    def needs(self, effort: int) -> str:
        return f"needs {REGROWTH}+"


def repair_method(ship: Ship) -> RepairMethod:
    return Regrowth() if ship.traits.regrows else DamageControl()
