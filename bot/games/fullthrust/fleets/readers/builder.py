"""Reading files from Perlkonig's ship builder.

It follows the Continuum rules, so even a familiar system may have an attribute that the Fleet Books lack.
"""

from collections.abc import Collection, Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt

from bot.core.errors import BadFile
from bot.core.files import validate
from bot.games.fullthrust.designs import MOST_SYSTEMS
from bot.games.fullthrust.fleets.models import FleetShip, ShipClass
from bot.games.fullthrust.fleets.readers.contents import MOST_DESIGNS, FileContents, one_line
from bot.games.fullthrust.fleets.readers.parts import FedLauncher, ForeignModel, Parts
from bot.games.fullthrust.geometry import ARCS, Arc
from bot.games.fullthrust.races import RACES
from bot.games.fullthrust.registry import BUILDER_NAMES, DRIVES, HANGARS, MAGAZINES

_LAYOUT_KEYS = ("x", "y", "width", "height", "layout", "glyph", "uid", "uuid", "notes", "silhouette", "hashseed", "cpv")


def _as_the_builder_spells_it(name: str) -> str:
    return next((known for known in BUILDER_NAMES if known.lower() == name.lower()), name)


class BuilderEntry(ForeignModel):
    """One system in the builder's file."""

    name: Annotated[str, AfterValidator(_as_the_builder_spells_it)]
    id: str | None = None
    thrust: NonNegativeInt | None = None
    advanced: bool = False
    rating: int | None = Field(default=None, alias="class")
    level: int = 1
    left: Arc | None = Field(default=None, alias="leftArc")
    arcs: int | None = Field(default=None, alias="numArcs", ge=1, le=6)
    arc: Arc | None = None
    modifier: str | None = None
    range: str | None = None
    magazine: str | None = None
    capacity: float = Field(default=2, ge=0, le=100_000)
    type: str = "cargo"
    ratio: float | None = Field(default=None, ge=0, le=1000)

    @property
    def covered(self) -> tuple[Arc, ...]:
        """Its arcs, from left to right."""
        if self.arc:
            return (self.arc,)
        if not self.left or not self.arcs:
            return ()
        return tuple(ARCS[(ARCS.index(self.left) + step) % 6] for step in range(self.arcs))


class _Fighters(ForeignModel):
    type: str
    mods: list[str] = []
    number: int = 6
    skill: str = "standard"


class _Hull(ForeignModel):
    points: int
    rows: int = 4


# Before 2022-09 a layer was a bare number.
_Layer = Annotated[tuple[int, int], BeforeValidator(lambda layer: (layer, 0) if isinstance(layer, int) else layer)]
_Entries = Annotated[list[BuilderEntry], Field(max_length=MOST_SYSTEMS)]


class _Ship(ForeignModel):
    name: str | None = None
    kind: str | None = Field(default=None, alias="class")
    mass: int
    points: float | None = Field(default=None, ge=0, le=10**7)
    civilian: bool = False
    orientation: Literal["alpha", "beta"] = "alpha"
    hull: _Hull
    armour: list[_Layer] = []
    systems: _Entries
    weapons: _Entries = []
    ordnance: _Entries = []
    fighters: list[_Fighters] = Field(default=[], max_length=MOST_SYSTEMS)


class _Fleet(ForeignModel):
    ships: list[_Ship] = Field(min_length=1, max_length=MOST_DESIGNS)


class _Presets(ForeignModel):
    fleets: list[_Fleet] = Field(min_length=1)


def is_ship(data: Any) -> bool:
    """Whether this is one of the builder's ships, even a faulty one. It goes by keys that other tools do not use."""
    if not isinstance(data, dict):
        return False
    hull = data.get("hull")
    return "ordnance" in data or (isinstance(hull, dict) and "points" in hull)


def is_fleet(data: Any) -> bool:
    ships = data.get("ships") if isinstance(data, dict) else None
    return isinstance(ships, list) and (not ships or any(map(is_ship, ships)))


def read_ship(data: dict[str, Any]) -> FileContents:
    return _contents_of("a ship builder design", [validate(_Ship, data)])


def read_fleet(data: dict[str, Any]) -> FileContents:
    contents = _contents_of("a ship builder fleet", validate(_Fleet, data).ships)
    # With one ship of each class, it cannot be told from one of the builder's catalogues.
    if len(contents.ships) == len(contents.classes) > 1:
        contents.ships = []
    return contents


def read_presets(data: list[Any]) -> FileContents:
    """Read the builder's list of preset fleets, as a catalogue."""
    ships = [ship for fleet in validate(_Presets, {"fleets": data}).fleets for ship in fleet.ships]
    if len(ships) > 2 * MOST_DESIGNS:  # some may be the same
        raise BadFile(f"A file may have up to {MOST_DESIGNS} designs.")
    return FileContents("the ship builder's presets", _contents_of("", ships).classes)


def _contents_of(source: str, ships: list[_Ship]) -> FileContents:
    contents = FileContents(source)
    contents.ships = [
        FleetShip(name=one_line(ship.name or ""), ship_class=contents.add_class(_ship_class(ship))) for ship in ships
    ]
    return contents


def _ship_class(ship: _Ship) -> ShipClass:
    entries = [*ship.systems, *ship.weapons, *ship.ordnance]
    parts = Parts(unsupported=[*ship.unknown_keys(_LAYOUT_KEYS), *ship.hull.unknown_keys(_LAYOUT_KEYS)])
    if ship.orientation == "beta":
        parts.unsupported.append("beta orientation (it uses the usual arcs)")
    if any(regenerating for _, regenerating in ship.armour):
        parts.unsupported.append("regenerating armour")
    parts.note_rows(ship.hull.rows)
    drive = next((entry for entry in entries if entry.name == "drive" and entry.thrust is not None), None)
    _fit(parts, entries, drive)
    for group in ship.fighters:
        _embark(parts, group)
    names, advanced = {entry.name for entry in entries}, bool(drive and drive.advanced)
    race = _race(names, advanced=advanced)
    frame = {
        "race": race,
        "mass": ship.mass,
        "hull": ship.hull.points,
        "armour": [boxes for boxes, _ in reversed(ship.armour)],
        "thrust": drive.thrust if drive else 0,
        "advanced": True if advanced and not RACES[race].advanced_drive else None,
        "merchant": ship.civilian,
    }
    return parts.to_class(ship.name or ship.kind or "", frame, round(ship.points or 0))


def _race(names: Collection[str], *, advanced: bool) -> str:
    """Work out a design's race from its systems and its drive, since the builder has no races."""
    suggested = {BUILDER_NAMES[name].builder_race for name in names if name in BUILDER_NAMES}
    for name, race in RACES.items():
        if name in suggested and (advanced or not race.advanced_drive):
            return name
    return "human"


def _fit(parts: Parts, entries: Sequence[BuilderEntry], drive: BuilderEntry | None) -> None:
    """Fit each system that a spec can read, and note the rest as unsupported."""
    launchers, magazines = [], []
    for entry in entries:
        spec = BUILDER_NAMES.get(entry.name)
        if spec is None or (spec.kind in DRIVES and entry is not drive):
            parts.unsupported.append(f"{entry.name} {entry.rating or ''}")
            continue
        unknown = [*entry.unknown_keys(_LAYOUT_KEYS), *spec.builder_oddities(entry)]
        parts.unsupported += [f"{attribute} on its {entry.name} (it has the plain kind)" for attribute in unknown]
        text = spec.from_builder(entry, parts)
        if text and spec.needs_magazine:
            launchers.append(FedLauncher(text, entry.magazine))
        elif text and spec.kind in MAGAZINES:
            magazines.append((entry.id, text))
        elif text:
            parts.fit(text)
    parts.fit_launchers(launchers, magazines)


def _embark(parts: Parts, group: _Fighters) -> None:
    """Add one fighter group, and note whatever about it is unsupported."""
    if len(parts.fighters) >= sum(entry.spec.kind in HANGARS for entry in parts.systems):
        parts.unsupported.append(f"{group.type} fighters with no hangar")
        return
    known = [mod for mod in group.mods if mod in ("heavy", "fast", "longRange")]
    unknown = [mod for mod in group.mods if mod not in known] + group.unknown_keys(
        ("name", "id", "hangar", *_LAYOUT_KEYS)
    )
    if group.skill != "standard":
        unknown.append(group.skill)
    if group.number != 6:
        unknown.append(f"strength {group.number}")
    parts.unsupported += [f"{attribute} on its fighters (they are the plain kind)" for attribute in unknown]
    parts.embark(" ".join([*known, group.type]))
