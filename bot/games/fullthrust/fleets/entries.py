"""An entry in a design's list of systems, such as "2 beam3 F FS"."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from bot.core.text import lowered
from bot.games.fullthrust.geometry import ARCS, Arc
from bot.games.fullthrust.registry import SPECS, names_of

if TYPE_CHECKING:
    from bot.games.fullthrust.specs.base import Spec

_ENTRY = re.compile(r"(?:(?P<number>\d{1,3}) ?x? ?)?(?P<name>[a-z]+)(?P<rest>.*)")


@dataclass(frozen=True, slots=True)
class SystemEntry:
    """Some identical systems in a design."""

    name: str
    number: int = 1
    rating: int = 1  # its class, its setting or its size
    arcs: tuple[Arc, ...] = ARCS
    loads: int = 0
    extended: int = 0  # extended-range loads
    mass: int = 0  # if the entry gives one of its own

    @property
    def spec(self) -> Spec:
        return SPECS[self.name]

    @property
    def family(self) -> str:
        """Its name with its class, such as "beam2"."""
        return self.spec.family(self.rating)

    def __str__(self) -> str:
        number = [] if self.number == 1 else [str(self.number)]
        return " ".join([*number, self.family, *self.spec.write(self)])


@lru_cache(maxsize=4096)  # designs are read again whenever a battle is copied
def read_entry(text: str) -> SystemEntry:
    """Parse an entry, or raise a ValueError that says what is wrong."""
    found = _ENTRY.fullmatch(lowered(text))
    entry = None
    if found and (spec := SPECS.get(found["name"])) and spec.listed:
        entry = spec.read(text, int(found["number"] or 1), found["rest"])
    if entry is None:
        known = ", ".join(sorted(names_of(lambda each: each.listed)))
        raise ValueError(f"'{text}' is not a system. The systems are: {known}")
    return entry


def share(mass: int, percent: int) -> int:
    """A percentage of a ship's mass, rounded half up, and at least 1."""
    return max(1, (mass * percent + 50) // 100) if percent else 0
