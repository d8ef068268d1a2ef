"""What every reader makes, and the means of making a design from another tool's parts."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, groupby
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from bot.core.errors import BadFile
from bot.core.files import validate
from bot.core.text import escape, letters, shorten
from bot.games.fullthrust.designs import MOST_SYSTEMS, Design
from bot.games.fullthrust.fleets.entries import SystemEntry, read_entry
from bot.games.fullthrust.fleets.flights import read_flight
from bot.games.fullthrust.fleets.muster import Berth, Blueprint

MOST_DESIGNS = 500
_NOTHING: tuple[object, ...] = (None, False, "", "0", "none", "undefined", [], {})


class Foreign(BaseModel):
    """Part of another tool's file. Keys that we don't know are kept, so that they can be named."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False, str_strip_whitespace=True)

    def surplus(self, harmless: Collection[str]) -> list[str]:
        return [
            key if value is True or isinstance(value, list | dict) else f"{key} {value}"
            for key, value in (self.model_extra or {}).items()
            if key not in harmless and value not in _NOTHING
        ]


@dataclass(slots=True)
class Reading:
    source: str  # "a ship builder fleet"
    blueprints: list[Blueprint] = field(default_factory=list)
    ships: list[Berth] = field(default_factory=list)  # none, if it is a catalogue to pick from
    placed: list[Berth] = field(default_factory=list)  # a scenario's ships, of every side
    notes: list[str] = field(default_factory=list)
    _by_name: dict[str, Blueprint] = field(default_factory=dict, init=False)

    def file(self, blueprint: Blueprint) -> Blueprint:
        """Keep one copy of each design, under a name that no other has."""
        base = one_line(blueprint.name.replace(",", " ").replace(";", " ")) or "Unnamed"
        for number in count(1):
            name = base if number == 1 else f"{base[:34]} ({number})"
            other = self._by_name.get(design_key(name))
            if other is None:
                break
            if (other.design, other.id) == (blueprint.design, blueprint.id):
                return other
        if len(self.blueprints) == MOST_DESIGNS:
            raise BadFile(f"A file may have up to {MOST_DESIGNS} designs.")
        self.blueprints.append(blueprint.model_copy(update={"name": name}))
        return self._by_name.setdefault(design_key(name), self.blueprints[-1])


class FedLauncher(NamedTuple):
    text: str
    magazine: str | None  # the file's id for the one that feeds it
    id: str = ""


@dataclass(slots=True)
class Parts:
    systems: list[SystemEntry] = field(default_factory=list)
    frame: dict[str, Any] = field(default_factory=dict)  # keys of the design that a system has set
    fighters: list[str] = field(default_factory=list)
    unsupported: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # the file's id for each mount, in the order fitted

    def fit(self, text: str, id: str = "") -> None:
        try:
            entry = read_entry(text)
        except ValueError:
            self.unsupported.append(text)
        else:
            self.systems.append(entry)
            self.ids += [id] * entry.number

    def note_rows(self, rows: int) -> None:
        if rows != 4:
            self.unsupported.append(f"a hull of {rows} rows (it has four)")

    def embark(self, text: str) -> None:
        try:
            self.fighters.append(str(read_flight(text)))
        except ValueError:
            self.unsupported.append(f"{text} fighters")

    def arm(self, launchers: Iterable[FedLauncher], magazines: Iterable[tuple[str | None, str]]) -> None:
        """Each launcher names its magazine by id. In our format it comes just before that magazine."""
        waiting = list(launchers)
        stores = list(magazines)
        for key, magazine in stores:
            fed = [each for each in waiting if each.magazine == key or len(stores) == 1]
            for each in fed:
                waiting.remove(each)
                self.fit(each.text, each.id)
            self.fit(magazine, key or "")
        self.unsupported += ["salvo launcher with no magazine"] * len(waiting)

    def blueprint(self, name: str, frame: Mapping[str, Any], quoted: int | None) -> Blueprint:
        """`quoted` is the price that the file gives. Both tools write 0 for none."""
        runs = groupby(self.systems, lambda entry: replace(entry, number=1))
        systems = [str(replace(entry, number=sum(each.number for each in run))) for entry, run in runs]
        missing = Counter(one_line(text, 80) or "a system with no name" for text in self.unsupported)
        unsupported = [f"{number} × {text}" if number > 1 else text for text, number in missing.items()]
        lists = {"systems": systems, "fighters": self.fighters, "unsupported": unsupported[:MOST_SYSTEMS]}
        try:
            design = validate(Design, {**frame, **self.frame, **lists})
        except BadFile as error:
            raise BadFile(f"**{escape(one_line(name))}**: {error}") from None
        return Blueprint(name=name, design=design, quoted=quoted or None, remarks=list(dict.fromkeys(self.remarks)))


def one_line(text: str, limit: int = 40) -> str:
    """Other tools allow any name at all."""
    start = text.lstrip()[: 20 * limit]
    return shorten(" ".join("".join(each if each.isprintable() else " " for each in start).split()), limit)


def design_key(name: str) -> str:
    """So that "yukas" is Yu'Kas."""
    return letters(name) or name.strip()
