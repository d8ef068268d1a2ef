"""Editing a ship's systems and stores."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from bot.core.edits import Clauses, amount, change
from bot.core.errors import Illegal
from bot.core.text import escape, listed
from bot.core.words import called
from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.edits.editor import Editor
from bot.games.fullthrust.fleets.wear import load_magazine
from bot.games.fullthrust.notation import system_of
from bot.games.fullthrust.registry import MAGAZINES
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System

_LOADS = re.compile(r"\d{1,3}(?: ?\+ ?\d{1,3})?(?: ?er\b)?", re.IGNORECASE)


class SystemsEditor(Editor[Ship]):
    def clauses(self) -> Clauses:
        magazines = self.unit.fitted(MAGAZINES)
        names = {each.label: each for each in magazines}
        if len(magazines) == 1:
            names["magazine"] = magazines[0]
        own: Clauses = {
            "damage": self.damage,
            "wreck": partial(self.damage, wrecks=True),
            "spend": self.spend,
            "reload": self.reload,
        }
        return super().clauses() | own | {name: partial(self.load, each) for name, each in names.items()}

    @property
    def design(self) -> Design:
        return self.battle.fleet_ships(self.unit.side)[self.unit.tag].design

    @contextmanager
    def refusing_bad_values(self) -> Iterator[None]:
        """Turn the ValueError that a reader of files raises into a refusal that names the ship."""
        try:
            yield
        except ValueError as error:
            raise Illegal(f"{called(self.unit)}: {escape(str(error)[:400])}.") from None

    def _named(self, suits: Callable[[System], object], what: str) -> list[System]:
        """The systems that the next words name, of those that suit."""
        systems = [system for system in self.unit.systems if suits(system)]
        name = system_of(self.words, self.unit, systems, what)
        return [system for system in systems if system.goes_by(name)]

    def damage(self, *, wrecks: bool = False) -> str:
        """Give one hit to the first working system of that name."""
        ship, system = self.unit, self._named(lambda each: each.working, "working system")[0]
        if held := [group.tag for group in self.table.aboard(ship) if group.hangar == system.label]:
            raise Illegal(f"**{held[0]}** is in {system.label}. Move it, `remove` it or `destroy` it first.")
        system.knock_out()
        if wrecks:
            system.wrecked += 1
        told = f"{system.label} {'wrecked' if wrecks else 'damaged'}"
        if not system.spec.has_deadline:
            return told
        until = self.table.turn + amount(self.words, f"damage {system.label}", 1, 0, 200)
        system.spec.set_deadline(ship, until)
        return f"{told}, until turn {until}"

    def repair_named(self) -> str:
        """Repair every damaged system of that name."""
        systems = self._named(lambda each: each.hits, "damaged system")
        for system in systems:
            self.repair_fully(system)
        return f"{listed(system.label for system in systems)} {systems[0].spec.once_repaired}"

    def repair_fully(self, system: System) -> None:
        while system.hits:
            self.unit.mend(system)
        system.wrecked = 0

    def spend(self) -> str:
        """Use up a one-shot weapon."""
        system = self._named(lambda each: each.working and each.spec.one_shot, "loaded one-shot weapon")[0]
        system.spent, system.loads, system.extended = True, 0, 0
        return f"{system.label} spent"

    def reload(self) -> str:
        """Refill stores to the design's load-out. What has fired this turn has still fired."""

        def holds_stores(system: System) -> bool:
            return not system.hits and (system.spec.one_shot or system.kind in MAGAZINES)

        if self.words and not self.words.keyword("all", ",", "and"):
            systems = self._named(holds_stores, "undamaged magazine or one-shot weapon")
        elif not (systems := list(filter(holds_stores, self.unit.systems))):
            raise Illegal(f"{called(self.unit)} has no undamaged magazine or one-shot weapon.")
        new = {system.label: system for system in self.design.fit_out()}
        for system in systems:
            system.spent, system.loads, system.extended = False, new[system.label].loads, new[system.label].extended
        return f"{listed(system.label for system in systems)} reloaded"

    def load(self, magazine: System) -> str:
        """Set the salvoes left in one magazine."""
        if not magazine.working:
            raise Illegal(f"{magazine.label} is damaged. `repair` it first.")
        old, found = magazine.salvoes, self.words.match(_LOADS)
        with self.refusing_bad_values():
            load_magazine(magazine, found[0].lower() if found else "")
        return change(magazine.label, old, magazine.salvoes)
