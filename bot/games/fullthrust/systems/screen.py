"""The screen generator, and the Sa'Vasku screen node. Each gives one level of screen."""

from dataclasses import replace

from bot.games.fullthrust.fleets.entries import SystemEntry, share
from bot.games.fullthrust.fleets.readers.builder import BuilderEntry
from bot.games.fullthrust.fleets.readers.managed_models import Loadout, ManagedSystem
from bot.games.fullthrust.fleets.readers.parts import Parts
from bot.games.fullthrust.registry import SCREENS
from bot.games.fullthrust.specs.base import Spec
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System


def screen_mass(ship_mass: int, level: int) -> int:
    """5% of the ship a level, and at least 3."""
    return max(3 * level, share(ship_mass, 5 * level))


class Screen(Spec):
    name = "screen"
    aliases = ("screens",)
    builder_names = manager_names = ("screen",)
    highest = 2
    job = SCREENS
    glyph = "screen"
    repair_priority = 5
    repair_group = "defences"

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        """The whole screen is rounded once."""
        return screen_mass(ship_mass, earlier + 1) - screen_mass(ship_mass, earlier)

    def read_words(self, entry: SystemEntry, words: list[str]) -> SystemEntry:
        """A level-2 screen is two generators."""
        return replace(entry, number=entry.number * entry.rating, rating=1)

    def from_builder(self, entry: BuilderEntry, parts: Parts) -> str | None:
        return f"screen {entry.level}"

    def from_manager(self, system: ManagedSystem, loadout: Loadout, parts: Parts) -> str:
        return f"{system.level} screen"


class Node(Spec):
    name = "node"
    stands_in_for = "screen"
    manager_names = ("screen_node",)
    on_crewed_ships, on_living_ships = False, True
    glyph = "screen"
    repair_priority = Screen.repair_priority
    repair_group = "defences"

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        return screen_mass(ship_mass, 1)

    def note(self, table: Table, ship: Ship, system: System) -> str:
        return f"takes {system.mass} power"


SPECS = [Screen(), Node()]
