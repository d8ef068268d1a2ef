"""Holds and tender bays, which take up mass and play no part in a battle."""

import math
import re
from dataclasses import replace

from bot.games.fullthrust.fleets.entries import SystemEntry, share
from bot.games.fullthrust.fleets.readers.builder import BuilderEntry
from bot.games.fullthrust.fleets.readers.managed_models import Loadout, ManagedSystem
from bot.games.fullthrust.fleets.readers.parts import Parts
from bot.games.fullthrust.specs.base import Spec

BAY_MASS = {"cargo": 1, "passenger": 1 / 4, "troop": 1 / 3, "boat": 1.5, "tender": 1.5}  # for each unit of capacity

_WEIGHED = re.compile(r"(?P<capacity> ?\d+),? mass (?P<mass>[1-9]\d{0,3})")


class CargoHold(Spec):
    name = "hold"
    builder_names = ("bay",)
    manager_names = ("hold",)
    on_living_ships = True
    number, highest = "mass", 1999
    points_per_mass = 0
    glyph = "store"

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        return entry.rating

    def from_builder(self, entry: BuilderEntry, parts: Parts) -> str | None:
        """A bay of any type. Its `ratio` is the mass of each unit of its capacity."""
        if entry.ratio == 0:  # one with no mass is only a drawing
            return None
        mass = math.ceil(round(entry.capacity * (entry.ratio or BAY_MASS.get(entry.type, 1)), 6))
        if entry.type in ("boat", "tender"):
            usual = entry.ratio in (None, BAY_MASS[entry.type]) and entry.capacity % 1 == 0
            return f"tender {entry.capacity:g}" if usual else f"tender {math.ceil(entry.capacity)} mass {mass}"
        return f"hold {mass}" if entry.type in BAY_MASS else f"{entry.type} bay"

    def from_manager(self, system: ManagedSystem, loadout: Loadout, parts: Parts) -> str:
        return f"hold {system.mass}"


class TenderBay(Spec):
    name = "tender"
    stands_in_for = "hold"
    manager_names = ("tender_bay",)
    number, highest = "capacity", 999
    glyph = "store"

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        return entry.mass or share(entry.rating, 150)

    def read(self, text: str, number: int, rest: str) -> SystemEntry | None:
        """It may give a mass of its own, as in "tender 4 mass 5"."""
        weighed = _WEIGHED.fullmatch(rest)
        if not weighed:
            return super().read(text, number, rest)
        entry = super().read(text, number, weighed["capacity"])
        return entry and replace(entry, mass=int(weighed["mass"]))

    def write(self, entry: SystemEntry) -> list[str]:
        return super().write(entry) + ([f"mass {entry.mass}"] if entry.mass else [])

    def from_manager(self, system: ManagedSystem, loadout: Loadout, parts: Parts) -> str:
        return f"tender {system.capacity}"


SPECS = [CargoHold(), TenderBay()]
