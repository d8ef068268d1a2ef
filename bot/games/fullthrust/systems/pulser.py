"""The Phalon pulser: set before the battle for close, medium or long range, and also point defence (DEF-10, DEF-15)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.core.dice import Pool
from bot.games.fullthrust.fleets.entries import SystemEntry
from bot.games.fullthrust.fleets.readers.builder import BuilderEntry
from bot.games.fullthrust.fleets.readers.parts import Parts
from bot.games.fullthrust.geometry import Mu
from bot.games.fullthrust.rules.gun_pools import BEAM_BAND, Aim, beam_dice
from bot.games.fullthrust.rules.point_defence_modes import PointDefenceMode, Rank, full_dice
from bot.games.fullthrust.specs.base import OddsRow
from bot.games.fullthrust.specs.guns import Gun
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System

SETTINGS = ("C", "M", "L")  # its rating is 1, 2 or 3
USUAL_SETTING = "M"
WORDS = {"close": "C", "short": "C", "medium": "M", "long": "L"}
DICE = {1: 6, 2: 2, 3: 1}  # by rating
MASSES = (2, 3, 3, 4, 4, 4)  # for 1 to 6 arcs


class Pulser(Gun):
    name = "pulser"
    aliases = ("pulsers", "pulsar")
    builder_names = manager_names = ("pulser",)
    builder_race = "phalon"
    most_arcs = 6
    points_per_mass = 5
    has_loadout = True
    point_defence = PointDefenceMode(full_dice, Rank.DUAL_PURPOSE, any_arc_at_point_blank=False)

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        return MASSES[len(entry.arcs) - 1]

    def read_words(self, entry: SystemEntry, words: list[str]) -> SystemEntry:
        letter = next((word for word in words if word in SETTINGS), None)
        if letter:
            words.remove(letter)
        return self.with_setting(entry, letter or USUAL_SETTING)

    def setting(self, entry: SystemEntry) -> str:
        return SETTINGS[entry.rating - 1]

    def settings(self, entry: SystemEntry) -> Iterable[str]:
        return SETTINGS

    def with_setting(self, entry: SystemEntry, setting: str) -> SystemEntry:
        letter = WORDS.get(setting, setting.upper())
        if letter not in SETTINGS:
            raise ValueError("a pulser is set to C, M or L, for close, medium or long range")
        return replace(entry, rating=1 + SETTINGS.index(letter))

    def from_builder(self, entry: BuilderEntry, parts: Parts) -> str | None:
        if entry.covered and entry.range in WORDS:
            return " ".join([self.name, WORDS[entry.range], *entry.covered])
        return super().from_builder(entry, parts)

    def reach_of(self, gun: System) -> Mu:
        return BEAM_BAND * gun.rating

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        return beam_dice(aim.target, DICE[gun.rating], gun.rating)

    def note(self, table: Table, ship: Ship, system: System) -> str:
        return super().note(table, ship, system) or f"set {SETTINGS[system.rating - 1]}"

    def odds_rows(self) -> Iterator[OddsRow]:
        for rating, letter in enumerate(SETTINGS, 1):
            yield self.gun_row(f"pulser-{letter.lower()}", f"Pulser set to {letter}", rating)
        yield self.point_defence_row("pulser-pd", "Pulser as point defence")


SPECS = [Pulser()]
