"""A system as part of a design: its names, how files write it, and its mass and cost."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.core.text import count
from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.entries import SystemEntry
from bot.games.fullthrust.fleets.readers.builder import BuilderEntry
from bot.games.fullthrust.fleets.readers.managed_models import Loadout, ManagedSystem
from bot.games.fullthrust.fleets.readers.parts import Parts
from bot.games.fullthrust.geometry import ARCS, Arc

FORWARD: tuple[Arc, ...] = ("FP", "F", "FS")

_PORT_TO_STARBOARD = ("AP", "FP", "F", "FS", "AS", "A")
_RATING_AND_WORDS = re.compile(r"[ -]?(?P<rating>\d{1,4})?(?P<words>(?:(?:^|[ ,/-]+)[a-z]+)*)")


class DesignSpec:
    name: str  # in our files, labels and order lines: small letters only
    stands_in_for = ""  # the system whose rules it shares, if it has none of its own
    aliases: tuple[str, ...] = ()  # other words for it in order lines, with no spaces or hyphens
    builder_names: tuple[str, ...] = ()
    manager_names: tuple[str, ...] = ()
    builder_race = ""  # the builder has no races, so a design that has this system is taken to be of this one
    builder_modifiers: tuple[str, ...] = ()  # those of the builder's that `from_builder` understands

    listed = True  # a design lists it. Otherwise it comes with the hull, an option or a hit.
    on_crewed_ships = True
    on_living_ships = False
    mass = 1
    points_per_mass = 3
    number = ""  # what the number after its name means, such as "class", if it must have one
    highest = 1  # that number's limit
    most_arcs = 0  # 0 if it is not aimed
    usual_arcs: tuple[Arc, ...] = ("F",)
    needs_magazine = False
    has_loadout = False  # a player may change its setting before the battle

    @property
    def kind(self) -> str:
        return self.stands_in_for or self.name

    def family(self, rating: int) -> str:
        return f"{self.name}{rating}" if self.number == "class" else self.name

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        """The mass of one mount, on a ship that already has `earlier` of its family."""
        return self.mass

    def arc_limits(self, rating: int) -> tuple[int, tuple[Arc, ...]]:
        """The most arcs that it can have, and those that it has if none are given."""
        return self.most_arcs, self.usual_arcs

    def check_design(self, design: Design) -> None:
        """Raise a ValueError if a design that has this system lacks something that it needs."""

    def read(self, text: str, number: int, rest: str) -> SystemEntry | None:
        """The entry in one of our files, from what follows its name. None if that is not of the right form."""
        found = _RATING_AND_WORDS.fullmatch(rest)
        if not found:
            return None
        if self.number and not found["rating"]:
            raise ValueError(f"'{text}' needs a number after it: its {self.number}")
        rating = int(found["rating"] or 1)
        if not 1 <= rating <= self.highest:
            raise ValueError(
                f"'{text}': the number after {self.name} can be no more than {self.highest}, and at least 1"
            )
        words = re.findall(r"[A-Z]+", found["words"].upper())
        entry = self.read_words(SystemEntry(self.name, number, rating), words)
        return replace(entry, arcs=self._read_arcs(text, entry.rating, words))

    def read_words(self, entry: SystemEntry, words: list[str]) -> SystemEntry:
        """The entry with any setting that these capitals give. Remove those used, as the rest must be arcs."""
        return entry

    def _read_arcs(self, text: str, rating: int, words: list[str]) -> tuple[Arc, ...]:
        most, usual = self.arc_limits(rating)
        if words and (not most or not set(words) <= {*ARCS, "ALL"}):
            raise ValueError(f"'{text}': only weapons have arcs, which are {' '.join(ARCS)}, or 'all'")
        if not most:
            return ARCS
        arcs = tuple(arc for arc in ARCS if "ALL" in words or arc in (words or usual))
        if len(arcs) > most:
            raise ValueError(f"'{text}': a {self.name} like this covers at most {count(most, 'arc')}")
        return arcs

    def write(self, entry: SystemEntry) -> list[str]:
        """The words that follow its family in our files."""
        words = [self.setting(entry)] if self.setting(entry) else []
        if self.number and self.number != "class":
            words.append(str(entry.rating))
        if self.most_arcs:
            words += ["all"] if entry.arcs == ARCS else sorted(entry.arcs, key=_PORT_TO_STARBOARD.index)
        return words

    def setting(self, entry: SystemEntry) -> str:
        """The part of an entry that a load-out can change."""
        return ""

    def settings(self, entry: SystemEntry) -> Iterable[str]:
        """The settings to offer."""
        return ()

    def with_setting(self, entry: SystemEntry, setting: str) -> SystemEntry:
        """The entry as a load-out line sets it, or a ValueError."""
        raise ValueError(f"a {self.name} has no settings")

    def from_builder(self, entry: BuilderEntry, parts: Parts) -> str | None:
        """The builder's entry as our files write it, or None to fit nothing. Remarks may be added to `parts`."""
        if not self.most_arcs:
            return self.name
        if not entry.covered:
            return f"{self.name} with no arcs"
        rating = entry.rating if self.number == "class" else None
        return " ".join([f"{self.name}{rating or ''}", *entry.covered])

    def builder_oddities(self, entry: BuilderEntry) -> list[str]:
        """What the builder's entry has that our rules do not."""
        oddities = ["advanced"] if entry.advanced else []
        if entry.modifier and entry.modifier not in ("none", *self.builder_modifiers):
            oddities.append(entry.modifier)
        return oddities

    def from_manager(self, system: ManagedSystem, loadout: Loadout, parts: Parts) -> str:
        """Fleet Manager's entry as our files write it."""
        if not self.most_arcs:
            return self.name
        if not system.arcs:
            return f"{self.name} with no arcs"
        return " ".join([f"{self.name}{system.rating or ''}", *loadout.settings_of(system), *system.arcs])
