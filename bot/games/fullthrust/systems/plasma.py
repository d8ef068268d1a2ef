"""The Phalon plasma bolt launcher, which fires every other turn. `rules/ordnance.py` bursts the bolt."""

from collections.abc import Iterator
from functools import partial

from bot.core.pictures import Point
from bot.games.fullthrust.fleets.entries import SystemEntry
from bot.games.fullthrust.rules.launch import new_marker
from bot.games.fullthrust.rules.ordnance import burst_pool
from bot.games.fullthrust.specs.base import OddsRow
from bot.games.fullthrust.specs.design import FORWARD
from bot.games.fullthrust.specs.launchers import Launcher
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Marker, Ship
from bot.games.fullthrust.units.systems import System

CLASSES_WITH_ODDS = range(1, 7)


class PlasmaLauncher(Launcher):
    name = "plasma"
    builder_names = ("pbl",)
    manager_names = ("plasma_bolt_launcher",)
    builder_race = "phalon"
    number, highest = "class", 9
    most_arcs, usual_arcs = 3, FORWARD
    ordnance = "bolt"
    reach = 30
    repair_priority = 4

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        return 5 * entry.rating

    def launch(self, table: Table, ship: Ship, launcher: System, at: Point) -> Marker:
        launcher.ready_turn = table.turn + 2
        bolt = new_marker(table, ship, "P", at, launcher.rating)
        bolt.type = "bolt"
        return bolt

    def note(self, table: Table, ship: Ship, system: System) -> str:
        if system.ready_turn > table.turn:
            return f"from turn {system.ready_turn}"
        return super().note(table, ship, system)

    def odds_rows(self) -> Iterator[OddsRow]:
        for rating in CLASSES_WITH_ODDS:
            yield self.ordnance_row(self.family(rating), f"Class-{rating} plasma bolt", partial(burst_pool, rating))


SPECS = [PlasmaLauncher()]
