"""The More Thrust missile, as its ship carries it. Once launched it is a marker, which `rules/missiles.py` flies."""

from collections.abc import Iterator

from bot.core.pictures import Point
from bot.games.fullthrust.fleets.readers.builder import BuilderEntry
from bot.games.fullthrust.fleets.readers.parts import Parts
from bot.games.fullthrust.rules.launch import MISSILE_TURNS, new_marker
from bot.games.fullthrust.rules.ordnance import MISSILE_WARHEAD
from bot.games.fullthrust.specs.base import OddsRow
from bot.games.fullthrust.specs.launchers import Launcher
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Marker, Ship
from bot.games.fullthrust.units.systems import System


class Missile(Launcher):
    name = "missile"
    builder_names = ("missile",)
    manager_names = ("mt_missile",)
    mass = 2
    one_shot = True
    ordnance = "missile"

    def from_builder(self, entry: BuilderEntry, parts: Parts) -> str | None:
        parts.remarks.append("Its missiles are More Thrust missiles, with normal warheads.")
        return self.name

    def launch(self, table: Table, ship: Ship, launcher: System, at: Point) -> Marker:
        """It starts from the ship, and keeps its tag from turn to turn."""
        side = table.sides[ship.side]
        side.missiles += 1
        missile = new_marker(table, ship, "M", ship.at, 1)
        missile.tag, missile.type = f"{side.letter}M{side.missiles}", "missile"
        missile.course, missile.last_turn = ship.course, table.turn + MISSILE_TURNS - 1
        return missile

    def odds_rows(self) -> Iterator[OddsRow]:
        yield self.ordnance_row(
            "missile", "More Thrust missile", lambda at: MISSILE_WARHEAD if isinstance(at, Ship) else None
        )


SPECS = [Missile()]
