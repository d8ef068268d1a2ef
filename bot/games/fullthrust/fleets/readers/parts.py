"""Making a design out of the parts that another tool's file lists."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from bot.core.errors import BadFile
from bot.core.files import validate
from bot.core.text import escape
from bot.games.fullthrust.designs import MOST_SYSTEMS, Design
from bot.games.fullthrust.fleets.entries import SystemEntry, read_entry
from bot.games.fullthrust.fleets.fighter_loadouts import read_fighter_loadout
from bot.games.fullthrust.fleets.models import ShipClass
from bot.games.fullthrust.fleets.readers.contents import one_line

_NOTHING: tuple[object, ...] = (None, False, "", "0", "none", "undefined", [], {})


class ForeignModel(BaseModel):
    """Part of another tool's file. Keys that we don't know are kept, so that they can be named."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False, str_strip_whitespace=True)

    def unknown_keys(self, harmless: Collection[str]) -> list[str]:
        """The keys that we do not read and that have a value, other than the harmless ones."""
        return [
            key if value is True or isinstance(value, list | dict) else f"{key} {value}"
            for key, value in (self.model_extra or {}).items()
            if key not in harmless and value not in _NOTHING
        ]


class FedLauncher(NamedTuple):
    """A salvo launcher's entry, with the magazine that feeds it."""

    text: str
    magazine: str | None  # the file's id for the one that feeds it
    id: str = ""


@dataclass(slots=True)
class Parts:
    """A design, as a reader collects it part by part."""

    systems: list[SystemEntry] = field(default_factory=list)
    frame: dict[str, Any] = field(default_factory=dict)  # keys of the design that a system has set
    fighters: list[str] = field(default_factory=list)
    unsupported: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # the file's id for each mount, in the order fitted

    def fit(self, text: str, id: str = "") -> None:
        """Add a system from its entry, or else note it as unsupported."""
        try:
            entry = read_entry(text)
        except ValueError:
            self.unsupported.append(text)
        else:
            self.systems.append(entry)
            self.ids += [id] * entry.number

    def note_rows(self, rows: int) -> None:
        """Note a hull as unsupported unless it has the Fleet Books' four rows."""
        if rows != 4:
            self.unsupported.append(f"a hull of {rows} rows (it has four)")

    def embark(self, text: str) -> None:
        """Add a fighter group from its load-out, or else note it as unsupported."""
        try:
            self.fighters.append(str(read_fighter_loadout(text)))
        except ValueError:
            self.unsupported.append(f"{text} fighters")

    def fit_launchers(self, launchers: Iterable[FedLauncher], magazines: Iterable[tuple[str | None, str]]) -> None:
        """Fit each launcher just before the magazine that feeds it, which is how our format connects them."""
        waiting = list(launchers)
        stores = list(magazines)
        for key, magazine in stores:
            fed = [each for each in waiting if each.magazine == key or len(stores) == 1]
            for each in fed:
                waiting.remove(each)
                self.fit(each.text, each.id)
            self.fit(magazine, key or "")
        self.unsupported += ["salvo launcher with no magazine"] * len(waiting)

    def to_class(self, name: str, frame: Mapping[str, Any], quoted: int | None) -> ShipClass:
        """The finished class. `quoted` is the price that the file gives, and both tools write 0 for none."""
        runs = groupby(self.systems, lambda entry: replace(entry, number=1))
        systems = [str(replace(entry, number=sum(each.number for each in run))) for entry, run in runs]
        missing = Counter(one_line(text, 80) or "a system with no name" for text in self.unsupported)
        unsupported = [f"{number} × {text}" if number > 1 else text for text, number in missing.items()]
        lists = {"systems": systems, "fighters": self.fighters, "unsupported": unsupported[:MOST_SYSTEMS]}
        try:
            design = validate(Design, {**frame, **self.frame, **lists})
        except BadFile as error:
            raise BadFile(f"**{escape(one_line(name))}**: {error}") from None
        return ShipClass(name=name, design=design, quoted=quoted or None, remarks=list(dict.fromkeys(self.remarks)))
