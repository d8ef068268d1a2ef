"""Salvo missiles: the launcher, the magazine that feeds it, and the rack, which holds one salvo of its own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.core.pictures import Point
from bot.core.text import count
from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.entries import SystemEntry
from bot.games.fullthrust.fleets.readers.builder import BuilderEntry
from bot.games.fullthrust.fleets.readers.managed_models import Loadout, ManagedSystem
from bot.games.fullthrust.fleets.readers.parts import Parts
from bot.games.fullthrust.geometry import Mu, distance
from bot.games.fullthrust.registry import MAGAZINES
from bot.games.fullthrust.rules.launch import EXTENDED_RANGE, SALVO_RANGE, after_salvo, magazine, new_marker
from bot.games.fullthrust.rules.ordnance import salvo_pool
from bot.games.fullthrust.specs.base import OddsRow, Spec
from bot.games.fullthrust.specs.design import FORWARD
from bot.games.fullthrust.specs.launchers import Launcher
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import SALVO_SIZE, Marker, Ship
from bot.games.fullthrust.units.systems import System

LOAD_MASS, EXTENDED_LOAD_MASS = 2, 3

_LOADS = re.compile(
    r"(?:(\d{1,3})\b(?! ?e)(?: standard)?)?[ +]*(?:(\d{1,3}) ?(?:er|extended))?[ ,]*(?:mass (\d{1,3}))?"
)


class SalvoWeapon(Launcher):
    most_arcs, usual_arcs = 3, FORWARD
    ordnance = "salvo"

    def reach_of(self, ship: Ship, launcher: System) -> Mu:
        return EXTENDED_RANGE if magazine(ship, launcher).extended else SALVO_RANGE

    def is_loaded(self, ship: Ship, launcher: System) -> bool:
        feed = magazine(ship, launcher)
        return bool(feed.loads or feed.extended)

    def launch(self, table: Table, ship: Ship, launcher: System, at: Point) -> Marker:
        feed = magazine(ship, launcher)
        feed.loads, feed.extended = after_salvo((feed.loads, feed.extended), distance(ship.at, at)) or (0, 0)
        return new_marker(table, ship, "S", at, SALVO_SIZE)


class SalvoLauncher(SalvoWeapon):
    name = "salvo"
    aliases = ("launcher", "launchers")
    builder_names = ("salvoLauncher",)
    manager_names = ("sm_launcher",)
    mass = 3
    needs_magazine = True
    repair_priority = 3
    repair_group = "weapons"

    def check_design(self, design: Design) -> None:
        if not design.count(MAGAZINES):
            raise ValueError("a salvo launcher needs a magazine, such as 'magazine 3' for three loads")

    def connect(self, system: System, systems: Sequence[System]) -> None:
        """It draws on the next magazine listed, or failing that the last."""
        place = systems.index(system)
        candidates = [*systems[place:], *systems[place::-1]]
        system.magazine = next(other.label for other in candidates if other.kind in MAGAZINES)

    def odds_rows(self) -> Iterator[OddsRow]:
        pool = salvo_pool(Marker(tag="", side="", ship="", at=(0, 0)))
        yield self.ordnance_row("salvo", "Salvo of six missiles", lambda at: pool if isinstance(at, Ship) else None)


class Rack(SalvoWeapon):
    name = "rack"
    builder_names = ("salvo",)
    builder_modifiers = ("er",)
    manager_names = ("sm_rack",)
    has_loadout = True
    one_shot = True
    repairable = False  # its salvo is lost with it

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        return 5 if entry.extended else 4

    def read_words(self, entry: SystemEntry, words: list[str]) -> SystemEntry:
        if "ER" not in words:
            return self.with_setting(entry, "standard")
        words.remove("ER")
        return self.with_setting(entry, "er")

    def setting(self, entry: SystemEntry) -> str:
        return "er" if entry.extended else ""

    def settings(self, entry: SystemEntry) -> Iterable[str]:
        return "standard", "er"

    def with_setting(self, entry: SystemEntry, setting: str) -> SystemEntry:
        if setting not in self.settings(entry):
            raise ValueError("a rack holds a salvo that is 'standard' or 'er'")
        return replace(entry, loads=int(setting == "standard"), extended=int(setting == "er"))

    def from_builder(self, entry: BuilderEntry, parts: Parts) -> str | None:
        arcs = entry.covered if entry.arc or entry.left else FORWARD  # racks had no arcs before 2023-04
        if not arcs:
            return "rack with no arcs"
        return " ".join(["rack er" if entry.modifier == "er" else "rack", *arcs])

    def connect(self, system: System, systems: Sequence[System]) -> None:
        system.magazine = system.label

    def note(self, table: Table, ship: Ship, system: System) -> str:
        return "ER" if system.extended else ""


def _weight(loads: int, extended: int) -> int:
    return LOAD_MASS * loads + EXTENDED_LOAD_MASS * extended


def _read_loads(text: str, capacity: int | None = None) -> SystemEntry:
    """A magazine's standard loads, its extended-range ones and its mass, of which any may be left out."""
    found = _LOADS.fullmatch(text)
    if not found or not any(found.groups()):
        raise ValueError("a magazine needs a number after it, as in '3' for three loads, '1 + 2 er' or '2 mass 8'")
    loads, extended, mass = (int(number or 0) for number in found.groups())
    if not (found[1] or found[2]):
        loads = (capacity or mass) // LOAD_MASS
    needed = _weight(loads, extended)
    capacity = capacity or (mass if found[3] else needed)
    if needed > capacity or not capacity:
        raise ValueError(
            f"those loads take {needed} mass ({LOAD_MASS} each, or {EXTENDED_LOAD_MASS} at extended range), "
            f"and the magazine holds {capacity}"
        )
    return SystemEntry("magazine", rating=capacity, loads=loads, extended=extended)


class Magazine(Spec):
    """Its rating is its mass."""

    name = "magazine"
    builder_names = ("magazine",)
    builder_modifiers = ("er",)
    manager_names = ("sm_magazine",)
    has_loadout = True
    job = MAGAZINES
    glyph = "store"
    repairable = False  # its salvoes are lost with it

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        return entry.rating

    def read(self, text: str, number: int, rest: str) -> SystemEntry | None:
        return replace(_read_loads(rest.lstrip(" -")), number=number)

    def write(self, entry: SystemEntry) -> list[str]:
        is_full = entry.rating == _weight(entry.loads, entry.extended)
        return [self.setting(entry)] if is_full else [self.setting(entry), f"mass {entry.rating}"]

    def setting(self, entry: SystemEntry) -> str:
        return f"{entry.loads} + {entry.extended} er" if entry.extended else str(entry.loads)

    def settings(self, entry: SystemEntry) -> Iterable[str]:
        for extended in range(entry.rating // EXTENDED_LOAD_MASS + 1):
            yield f"{(entry.rating - EXTENDED_LOAD_MASS * extended) // LOAD_MASS} + {extended} er"

    def with_setting(self, entry: SystemEntry, setting: str) -> SystemEntry:
        return _read_loads(setting, entry.rating)

    def from_builder(self, entry: BuilderEntry, parts: Parts) -> str | None:
        return f"magazine {entry.capacity:g} er" if entry.modifier == "er" else f"magazine {entry.capacity:g}"

    def from_manager(self, system: ManagedSystem, loadout: Loadout, parts: Parts) -> str:
        """Its capacity is a mass, where the ship builder's is a number of loads."""
        salvoes = next((each.salvos for each in loadout.magazines if each.magazine == system.uid), None)
        if salvoes is None:
            return f"magazine mass {system.capacity}"
        parts.unsupported += [f"{salvo} salvo" for salvo in salvoes if salvo not in ("std", "er")]
        return f"magazine {salvoes.count('std')} + {salvoes.count('er')} er mass {system.capacity}"

    def note(self, table: Table, ship: Ship, system: System) -> str:
        return count(system.loads, "load") + (f", {system.extended} ER" if system.extended else "")


SPECS = [SalvoLauncher(), Magazine(), Rack()]
