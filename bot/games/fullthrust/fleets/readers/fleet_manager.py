"""Full Thrust Fleet Manager: its designs and catalogues."""

from typing import Any

from pydantic import Field, model_validator

from bot.core.errors import BadFile
from bot.core.files import validate
from bot.core.text import escape
from bot.games.fullthrust.designs import MOST_SYSTEMS
from bot.games.fullthrust.fleets.muster import Berth, Blueprint
from bot.games.fullthrust.fleets.readers.reading import MOST_DESIGNS, Foreign, Parts, Reading, one_line
from bot.games.fullthrust.geometry import Arc

LONGEST_DESIGN = 50_000
_UNAIMED = {
    "fire_control": "fcs",
    "mt_missile": "missile",
    "vapour_shroud": "shroud",
    "screen_node": "node",
    "drone_womb": "womb",
} | {name: name for name in ("adfc", "pds", "scattergun", "spicule", "cortex")}
_AIMED = {
    "pulse_torpedo": "torpedo",
    "needle_beam": "needle",
    "sm_launcher": "salvo",
    "sm_rack": "rack",
    "plasma_bolt_launcher": "plasma",
    "pod_launcher": "pod",
} | {name: name for name in ("beam", "submunition", "kgun", "mkp", "pulser", "stinger")}
_SIZED = ("screen", "hangar", "hold", "tender_bay", "sm_magazine", "power_generator")
_PAPERWORK = ("schema_version", "faction", "type_label", "type_code", "allow_rule_breaking", "layout_hints", "notes")


class _System(Foreign):
    type: str
    uid: str = ""
    rating: int | None = Field(default=None, alias="class")
    arcs: list[Arc] = Field(default=[], max_length=12)
    level: int = Field(default=1, ge=1, le=9)
    bays: int = Field(default=1, ge=1, le=99)
    capacity: int = 0
    mass: int = 0
    feeds: list[str] = Field(default=[], max_length=MOST_SYSTEMS)
    load: str = "std"


class _Fighters(Foreign):
    type: str


class _Magazine(Foreign):
    magazine: str
    salvos: list[str] = Field(max_length=1000)


class _Pulser(Foreign):
    pulser: str
    mode: str


class Loadout(Foreign):
    fighters: list[_Fighters] = Field(default=[], max_length=MOST_SYSTEMS)
    magazines: list[_Magazine] = Field(default=[], max_length=MOST_SYSTEMS)
    pulsers: list[_Pulser] = Field(default=[], max_length=MOST_SYSTEMS)


class _Source(Foreign):
    npv_book: int | None = None


class ManagedDesign(Foreign):
    id: str = Field(default="", max_length=200)
    name: str = ""
    ruleset: str = "fb"
    race: str = "human"
    hull_kind: str = "warship"
    tmf: int
    hull_boxes: int
    armour: int = 0
    armour_layers: list[int] | None = None
    thrust: int
    ftl: bool = False
    systems: list[_System] = Field(max_length=MOST_SYSTEMS)
    default_loadout: Loadout | None = None
    source: _Source | None = None

    @model_validator(mode="before")
    @classmethod
    def _fleet_book_only(cls, data: Any) -> Any:
        """Before its systems are read, since other rules have other arcs."""
        if isinstance(data, dict) and (rules := data.get("ruleset", "fb")) != "fb":
            name, rules = one_line(str(data.get("name", "it"))), one_line(str(rules), 20)
            raise ValueError(f"{name} is built under the {rules} rules, and Airboss flies Fleet Book (fb) designs")
        return data


class _OneDesign(Foreign):
    design: ManagedDesign


class _Catalogue(Foreign):
    designs: list[ManagedDesign] = Field(min_length=1, max_length=MOST_DESIGNS)


def read_design(data: dict[str, Any]) -> Reading:
    reading = Reading("a Fleet Manager design")
    design = reading.file(blueprint(validate(_OneDesign, data).design))
    reading.ships.append(Berth(name=design.name, blueprint=design))
    return reading


def read_catalogue(data: dict[str, Any]) -> Reading:
    reading = Reading("a Fleet Manager catalogue")
    for design in validate(_Catalogue, data).designs:
        reading.file(blueprint(design))
    return reading


def blueprint(design: ManagedDesign, loadout: Loadout | None = None) -> Blueprint:
    original = design.model_dump_json(by_alias=True, exclude_defaults=True, exclude=set(_PAPERWORK))
    if len(original) > LONGEST_DESIGN:  # it is kept, and read again for each ship of a fleet
        raise BadFile(f"**{escape(one_line(design.name))}** is over the limit of {LONGEST_DESIGN} characters a design.")
    loadout = loadout or design.default_loadout or Loadout()
    parts = Parts(unsupported=[*design.surplus(_PAPERWORK), *loadout.surplus(())])
    parts.unsupported += [f"a {design.hull_kind} hull"] * (design.hull_kind not in ("warship", "merchant"))
    for system in design.systems:
        _fit(parts, system, loadout)
    magazines = [system for system in design.systems if system.type == "sm_magazine"]
    fed_by = {launcher: magazine.uid for magazine in magazines for launcher in magazine.feeds}
    parts.arm(
        [(_weapon(each, loadout), fed_by.get(each.uid)) for each in design.systems if each.type == "sm_launcher"],
        [(magazine.uid, _magazine(parts, magazine, loadout)) for magazine in magazines],
    )
    hangars = sum(fitting.number for fitting in parts.systems if fitting.name == "hangar")
    for group in loadout.fighters:
        if len(parts.fighters) < hangars:
            parts.embark(group.type)
        elif group.type != "drone":  # those are grown in play
            parts.unsupported.append(f"{group.type} fighters with no hangar")
    layers = design.armour_layers or [design.armour]
    if sum(layers) != design.armour:
        parts.remarks.append(f"Its layers add up to {sum(layers)} boxes, though the file gives {design.armour}.")
    frame = {
        "race": design.race,
        "mass": design.tmf,
        "hull": design.hull_boxes,
        "armour": layers[::-1] if any(layers) else [],
        "thrust": None if design.race == "savasku" and not design.thrust else design.thrust,
        "power": sum(system.capacity for system in design.systems if system.type == "power_generator"),
        "ftl": design.ftl,
        "merchant": design.hull_kind == "merchant",
    }
    made = parts.blueprint(design.name, frame, design.source.npv_book if design.source else None)
    made.id, made.original = design.id, original
    return made


def _fit(parts: Parts, system: _System, loadout: Loadout) -> None:
    name = system.type
    if name not in (*_UNAIMED, *_AIMED, *_SIZED):
        parts.unsupported.append(name.replace("_", " "))
        return
    strange = system.surplus(("kind",)) + [f"load {system.load}"] * (system.load not in ("std", "er"))
    parts.unsupported += [f"{attribute} on its {name} (it has the plain kind)" for attribute in strange]
    sized = {
        "screen": f"{system.level} screen",
        "hangar": f"{system.bays} hangar",
        "hold": f"hold {system.mass}",
        "tender_bay": f"tender {system.capacity}",
    }
    if name in _AIMED and name != "sm_launcher":
        parts.fit(_weapon(system, loadout))
    elif text := (_UNAIMED | sized).get(name):
        parts.fit(text)


def _weapon(system: _System, loadout: Loadout) -> str:
    name = _AIMED[system.type]
    if not system.arcs and name != "submunition":
        return f"{name} with no arcs"
    settings = [each.mode for each in loadout.pulsers if each.pulser == system.uid] + ["er"] * (system.load == "er")
    return " ".join([f"{name}{system.rating or ''}", *settings, *system.arcs])


def _magazine(parts: Parts, system: _System, loadout: Loadout) -> str:
    """Its capacity is a mass, where the ship builder's is a number of loads."""
    salvoes = next((each.salvos for each in loadout.magazines if each.magazine == system.uid), None)
    if salvoes is None:
        return f"magazine mass {system.capacity}"
    parts.unsupported += [f"{salvo} salvo" for salvo in salvoes if salvo not in ("std", "er")]
    return f"magazine {salvoes.count('std')} + {salvoes.count('er')} er mass {system.capacity}"
