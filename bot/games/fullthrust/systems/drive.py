"""The main drive. A design gives its thrust, and `Ship.thrust` is what it has left."""

from bot.games.fullthrust.fleets.readers.builder import BuilderEntry
from bot.games.fullthrust.fleets.readers.parts import Parts
from bot.games.fullthrust.registry import DRIVES
from bot.games.fullthrust.specs.base import Spec
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System


class Drive(Spec):
    name = "drive"
    aliases = ("drives", "engine", "engines")
    builder_names = ("drive",)
    listed = False
    job = DRIVES
    glyph = "drive"
    repair_priority = 6
    repair_group = "drive"

    def from_builder(self, entry: BuilderEntry, parts: Parts) -> str | None:
        return None

    def builder_oddities(self, entry: BuilderEntry) -> list[str]:
        return [oddity for oddity in super().builder_oddities(entry) if oddity != "advanced"]

    def note(self, table: Table, ship: Ship, system: System) -> str:
        words = "thrust to" if ship.traits.uses_power else "thrust"
        return f"{words} {ship.thrust}{'A' if ship.advanced else ''}"


SPECS = [Drive()]
