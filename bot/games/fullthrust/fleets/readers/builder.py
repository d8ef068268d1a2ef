"""Perlkonig's ship builder. It follows the Continuum rules, so even a familiar system may have a strange attribute."""

import math
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt

from bot.core.errors import BadFile
from bot.core.files import validate
from bot.games.fullthrust.designs import MOST_SYSTEMS
from bot.games.fullthrust.fleets.muster import Berth, Blueprint
from bot.games.fullthrust.fleets.readers.reading import MOST_DESIGNS, Foreign, Launcher, Parts, Reading, one_line
from bot.games.fullthrust.geometry import ARCS, Arc

_UNAIMED = {"fireControl": "fcs", "scatterGun": "scattergun"} | {
    name: name for name in ("adfc", "pds", "shroud", "hangar", "missile")
}
_AIMED = {"torpedoPulse": "torpedo", "pbl": "plasma", "salvo": "rack", "salvoLauncher": "salvo"} | {
    name: name for name in ("beam", "needle", "submunition", "kgun", "mkp", "pulser")
}
_OTHER_SYSTEMS = ("ftl", "screen", "bay", "magazine")
_SETTINGS = {"short": "C", "medium": "M", "long": "L"}
_BAY_MASS = {"cargo": 1, "passenger": 1 / 4, "troop": 1 / 3, "boat": 1.5, "tender": 1.5}
_DRAWING = ("x", "y", "width", "height", "layout", "glyph", "uid", "uuid", "notes", "silhouette", "hashseed", "cpv")
_SPELLINGS = {name.lower(): name for name in (*_UNAIMED, *_AIMED, *_OTHER_SYSTEMS, "drive")}


class _Entry(Foreign):
    name: Annotated[str, AfterValidator(lambda name: _SPELLINGS.get(name.lower(), name))]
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


class _Fighters(Foreign):
    type: str
    mods: list[str] = []
    number: int = 6
    skill: str = "standard"


class _Hull(Foreign):
    points: int
    rows: int = 4


# Before 2022-09 a layer was a bare number.
_Layer = Annotated[tuple[int, int], BeforeValidator(lambda layer: (layer, 0) if isinstance(layer, int) else layer)]
_Entries = Annotated[list[_Entry], Field(max_length=MOST_SYSTEMS)]


class _Ship(Foreign):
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


class _Fleet(Foreign):
    ships: list[_Ship] = Field(min_length=1, max_length=MOST_DESIGNS)


class _Presets(Foreign):
    fleets: list[_Fleet] = Field(min_length=1)


def is_ship(data: Any) -> bool:
    """By keys that other tools do not use, so that a ship with a fault in it is still known for one."""
    if not isinstance(data, dict):
        return False
    hull = data.get("hull")
    return "ordnance" in data or (isinstance(hull, dict) and "points" in hull)


def is_fleet(data: Any) -> bool:
    ships = data.get("ships") if isinstance(data, dict) else None
    return isinstance(ships, list) and (not ships or any(map(is_ship, ships)))


def read_ship(data: dict[str, Any]) -> Reading:
    return _gather("a ship builder design", [validate(_Ship, data)])


def read_fleet(data: dict[str, Any]) -> Reading:
    reading = _gather("a ship builder fleet", validate(_Fleet, data).ships)
    # With one ship of each class, it cannot be told from one of the builder's catalogues.
    if len(reading.ships) == len(reading.blueprints) > 1:
        reading.ships = []
    return reading


def read_presets(data: list[Any]) -> Reading:
    ships = [ship for fleet in validate(_Presets, {"fleets": data}).fleets for ship in fleet.ships]
    if len(ships) > 2 * MOST_DESIGNS:  # some may be the same
        raise BadFile(f"A file may have up to {MOST_DESIGNS} designs.")
    return Reading("the ship builder's presets", _gather("", ships).blueprints)


def _gather(source: str, ships: list[_Ship]) -> Reading:
    reading = Reading(source)
    reading.ships = [Berth(name=one_line(ship.name or ""), blueprint=reading.file(_blueprint(ship))) for ship in ships]
    return reading


def _blueprint(ship: _Ship) -> Blueprint:
    entries = [*ship.systems, *ship.weapons, *ship.ordnance]
    parts = Parts(unsupported=[*ship.surplus(_DRAWING), *ship.hull.surplus(_DRAWING)])
    oddities = {
        "beta orientation (it uses the usual arcs)": ship.orientation == "beta",
        "regenerating armour": any(regenerating for _, regenerating in ship.armour),
    }
    parts.unsupported += [oddity for oddity, has in oddities.items() if has]
    parts.note_rows(ship.hull.rows)
    drive = next((entry for entry in entries if entry.name == "drive" and entry.thrust is not None), None)
    for entry in entries:
        _fit(parts, entry, drive)
    parts.arm(
        [Launcher(_weapon(parts, entry), entry.magazine) for entry in entries if entry.name == "salvoLauncher"],
        [(entry.id, _magazine(entry)) for entry in entries if entry.name == "magazine"],
    )
    for group in ship.fighters:
        _embark(parts, group)
    names, advanced = {entry.name for entry in entries}, bool(drive and drive.advanced)
    kravak = advanced and names & {"kgun", "mkp", "scatterGun"}
    frame = {
        "race": "kravak" if kravak else "phalon" if names & {"pulser", "pbl", "shroud"} else "human",
        "mass": ship.mass,
        "hull": ship.hull.points,
        "armour": [boxes for boxes, _ in reversed(ship.armour)],
        "thrust": drive.thrust if drive else 0,
        "advanced": True if advanced and not kravak else None,
        "ftl": "ftl" in names,
        "merchant": ship.civilian,
    }
    return parts.blueprint(ship.name or ship.kind or "", frame, round(ship.points or 0))


def _fit(parts: Parts, entry: _Entry, drive: _Entry | None) -> None:
    name = entry.name
    if entry is not drive and name not in (*_UNAIMED, *_AIMED, *_OTHER_SYSTEMS):
        parts.unsupported.append(f"{name} {entry.rating or ''}")
        return
    extended = entry.modifier == "er" and name in ("salvo", "magazine")
    attributes = {
        "advanced": entry.advanced and entry is not drive,
        entry.modifier or "": entry.modifier not in (None, "", "none") and not extended,
        f"class {entry.rating}": name == "needle" and entry.rating not in (None, 1),
        "the two-arc discount": (name, entry.rating, entry.arcs) == ("beam", 2, 2),
    }
    strange = [*entry.surplus(_DRAWING), *(attribute for attribute, has in attributes.items() if has)]
    parts.unsupported += [f"{attribute} on its {name} (it has the plain kind)" for attribute in strange]
    if name in _UNAIMED:
        parts.fit(_UNAIMED[name])
    elif name in _AIMED and name != "salvoLauncher":
        parts.fit(_weapon(parts, entry))
    elif name == "screen":
        parts.fit(f"screen {entry.level}")
    elif name == "bay" and entry.ratio != 0:  # one with no mass is only a drawing
        parts.fit(_bay(entry))
    if name == "missile":
        parts.remarks.append("Its missiles are More Thrust missiles, with normal warheads.")


def _bay(entry: _Entry) -> str:
    """Its `ratio` is the mass of each unit of its capacity."""
    mass = math.ceil(round(entry.capacity * (entry.ratio or _BAY_MASS.get(entry.type, 1)), 6))
    if entry.type in ("boat", "tender"):
        usual = entry.ratio in (None, _BAY_MASS[entry.type]) and entry.capacity % 1 == 0
        return f"tender {entry.capacity:g}" if usual else f"tender {math.ceil(entry.capacity)} mass {mass}"
    return f"hold {mass}" if entry.type in _BAY_MASS else f"{entry.type} bay"


def _magazine(entry: _Entry) -> str:
    return f"magazine {entry.capacity:g} er" if entry.modifier == "er" else f"magazine {entry.capacity:g}"


def _weapon(parts: Parts, entry: _Entry) -> str:
    name, left, number = _AIMED[entry.name], entry.arc or entry.left, 1 if entry.arc else entry.arcs
    if name == "rack" and not left:  # racks had no arcs before 2023-04
        left, number = "FP", 3
    if not (left and number):
        return f"{name} with no arcs"
    arcs = [ARCS[(ARCS.index(left) + step) % 6] for step in range(number)]
    if name == "submunition" and number == 3:
        arcs = arcs[1:2]
        parts.remarks.append("A submunition pack has one arc in the Fleet Books, so each keeps its middle one.")
    match name:
        case "beam" | "kgun" | "plasma":
            name += str(entry.rating or "")
        case "pulser" if entry.range in _SETTINGS:
            name += f" {_SETTINGS[entry.range]}"
        case "rack" if entry.modifier == "er":
            name += " er"
    return " ".join([name, *arcs])


def _embark(parts: Parts, group: _Fighters) -> None:
    if len(parts.fighters) >= sum(fitting.name == "hangar" for fitting in parts.systems):
        parts.unsupported.append(f"{group.type} fighters with no hangar")
        return
    known = [mod for mod in group.mods if mod in ("heavy", "fast", "longRange")]
    strange = [mod for mod in group.mods if mod not in known] + group.surplus(("name", "id", "hangar", *_DRAWING))
    if group.skill != "standard":
        strange.append(group.skill)
    if group.number != 6:
        strange.append(f"strength {group.number}")
    parts.unsupported += [f"{attribute} on its fighters (they are the plain kind)" for attribute in strange]
    parts.embark(" ".join([*known, group.type]))
