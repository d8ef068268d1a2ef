"""The base class of launchers, which place an ordnance marker in step 2A."""

from collections.abc import Callable

from bot.core.dice import Pool
from bot.core.pictures import Point
from bot.games.fullthrust.geometry import Mu
from bot.games.fullthrust.registry import LAUNCHERS
from bot.games.fullthrust.rules.gun_pools import times
from bot.games.fullthrust.rules.ordnance import SEEKING_RANGE
from bot.games.fullthrust.specs.base import OddsRow, Spec
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Marker, Ship, Unit
from bot.games.fullthrust.units.systems import System


class Launcher(Spec):
    job = LAUNCHERS

    ordnance: str  # the marker's type, which is also the verb that launches it
    reach: Mu = 0  # how far from the ship the marker can be placed

    def reach_of(self, ship: Ship, launcher: System) -> Mu:
        return self.reach

    def is_loaded(self, ship: Ship, launcher: System) -> bool:
        return True

    def launch(self, table: Table, ship: Ship, launcher: System, at: Point) -> Marker:
        """Spend what the shot uses, and make its marker."""
        raise NotImplementedError

    def ordnance_row(self, name: str, about: str, pool: Callable[[Unit], Pool | None]) -> OddsRow:
        def dice(target: Unit, length: Mu, number: int) -> Pool | None:
            return times(pool(target), number) if length <= SEEKING_RANGE else None

        return OddsRow(name, about, dice, "The range is from the marker, and none of it has been shot down.")
