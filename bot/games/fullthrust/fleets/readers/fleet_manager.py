"""Full Thrust Fleet Manager: its designs and catalogues."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from bot.core.errors import BadFile
from bot.core.files import validate
from bot.core.text import escape
from bot.games.fullthrust.designs import MOST_SYSTEMS
from bot.games.fullthrust.fleets.flights import EMPTY
from bot.games.fullthrust.fleets.muster import Berth, Blueprint
from bot.games.fullthrust.fleets.readers.reading import MOST_DESIGNS, FedLauncher, Foreign, Parts, Reading, one_line
from bot.games.fullthrust.geometry import Arc
from bot.games.fullthrust.races import RACES
from bot.games.fullthrust.registry import HANGARS, MAGAZINES, MANAGER_NAMES

LONGEST_DESIGN = 50_000
_GENERATOR = "power_generator"
_UNUSED_MASS = "age_penalty"
_PAPERWORK = (
    *("schema_version", "ruleset", "faction", "type_label", "type_code"),
    *("allow_rule_breaking", "layout_hints", "notes", "modified"),
)


class ManagedSystem(Foreign):
    type: Annotated[str, AfterValidator(str.lower)]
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
    hangar: str = ""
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

    def settings_of(self, system: ManagedSystem) -> list[str]:
        """The words that our files put between a weapon's name and its arcs."""
        modes = [each.mode for each in self.pulsers if each.pulser == system.uid]
        return [*modes, "er"] if system.load == "er" else modes


class _Source(Foreign):
    npv_book: int | None = None


class ManagedDesign(Foreign):
    id: str = Field(default="", max_length=200)
    name: str = ""
    race: str = "human"
    hull_kind: str = "warship"
    tmf: int
    hull_boxes: int
    hull_rows: int = 4
    armour: int = 0
    armour_layers: list[int] | None = None
    thrust: int
    ftl: bool = False
    systems: list[ManagedSystem] = Field(max_length=MOST_SYSTEMS)
    default_loadout: Loadout | None = None
    source: _Source | None = None


def fleet_book_only(data: Any) -> Any:
    """Check a design or a fleet before its systems are read, since other rules have other arcs."""
    if isinstance(data, dict) and (rules := data.get("ruleset", "fb")) != "fb":
        name, rules = one_line(str(data.get("name", "it"))), one_line(str(rules), 20)
        raise ValueError(f"{name} is built under the {rules} rules, and Airboss flies Fleet Book (fb) designs")
    return data


BookDesign = Annotated[ManagedDesign, BeforeValidator(fleet_book_only)]


class _OneDesign(Foreign):
    design: BookDesign


class _Catalogue(Foreign):
    designs: list[BookDesign] = Field(min_length=1, max_length=MOST_DESIGNS)


def is_design(data: Any) -> bool:
    """By keys that other tools do not use, so that a design with a fault in it is still known for one."""
    return isinstance(data, dict) and ("tmf" in data or "hull_boxes" in data)


def is_catalogue(data: dict[str, Any]) -> bool:
    return isinstance(designs := data.get("designs"), list) and any(map(is_design, designs))


def read_design(data: dict[str, Any]) -> Reading:
    reading = Reading("a Fleet Manager design")
    design = reading.file(blueprint(validate(_OneDesign, data).design))
    reading.ships.append(Berth(name=design.name, blueprint=design))
    return reading


def read_catalogue(data: dict[str, Any]) -> Reading:
    """A design that cannot be flown does not hold back the rest."""
    reading = Reading("a Fleet Manager catalogue")
    for design in validate(_Catalogue, data).designs:
        try:
            reading.file(blueprint(design))
        except BadFile as error:
            reading.notes.append(f"Left out: {' '.join(str(error).split())}")
    if not reading.blueprints:
        raise BadFile("\n".join(["No design in this catalogue can fly.", *reading.notes[:5]]))
    return reading


def blueprint(design: ManagedDesign) -> Blueprint:
    return build(design, None)[0]


def build(design: ManagedDesign, loadout: Loadout | None) -> tuple[Blueprint, list[str]]:
    """The design with a load-out, or with its usual one, and the file's id for each of its mounts."""
    original = design.model_dump_json(by_alias=True, exclude_defaults=True, exclude=set(_PAPERWORK))
    if len(original) > LONGEST_DESIGN:  # it is kept, and read again for each ship of a fleet
        raise BadFile(f"**{escape(one_line(design.name))}** is over the limit of {LONGEST_DESIGN} characters a design.")
    loadout = loadout or design.default_loadout or Loadout()
    parts = Parts(unsupported=[*design.surplus(_PAPERWORK), *loadout.surplus(())])
    parts.note_rows(design.hull_rows)
    if design.hull_kind not in ("warship", "merchant"):
        parts.unsupported.append(f"a {design.hull_kind} hull")
    _fit(parts, design.systems, loadout)
    _embark(parts, design, loadout)
    layers = design.armour_layers if design.armour_layers and any(design.armour_layers) else [design.armour]
    if sum(layers) != design.armour:
        parts.remarks.append(f"Its layers add up to {sum(layers)} boxes, though the file gives {design.armour}.")
    if unused := sum(system.mass for system in design.systems if system.type == _UNUSED_MASS):
        parts.remarks.append(f"It leaves {unused} mass unused.")
    uses_power = design.race in RACES and RACES[design.race].traits.uses_power
    frame = {
        "race": design.race,
        "mass": design.tmf,
        "hull": design.hull_boxes,
        "armour": layers[::-1] if any(layers) else [],
        "thrust": None if uses_power and not design.thrust else design.thrust,
        "power": sum(system.capacity for system in design.systems if system.type == _GENERATOR),
        "ftl": design.ftl,
        "merchant": design.hull_kind == "merchant",
    }
    made = parts.blueprint(design.name, frame, design.source.npv_book if design.source else None)
    made.id, made.original = design.id, original
    return made, parts.ids


def _fit(parts: Parts, systems: Sequence[ManagedSystem], loadout: Loadout) -> None:
    launchers, magazines = [], []
    for system in systems:
        spec = MANAGER_NAMES.get(system.type)
        if spec is None and system.type not in (_GENERATOR, _UNUSED_MASS):
            parts.unsupported.append(system.type.replace("_", " "))
            continue
        strange = system.surplus(("kind",))
        if system.load not in ("std", "er"):
            strange.append(f"load {system.load}")
        parts.unsupported += [f"{attribute} on its {system.type} (it has the plain kind)" for attribute in strange]
        if spec is None:
            continue
        text = spec.from_manager(system, loadout, parts)
        if spec.needs_magazine:
            launchers.append((system.uid, text))
        elif spec.kind in MAGAZINES:
            magazines.append((system, text))
        else:
            parts.fit(text, system.uid)
    fed_by = {launcher: magazine.uid for magazine, _ in magazines for launcher in magazine.feeds}
    parts.arm(
        [FedLauncher(text, fed_by.get(uid), uid) for uid, text in launchers],
        [(magazine.uid, text) for magazine, text in magazines],
    )


def _embark(parts: Parts, design: ManagedDesign, loadout: Loadout) -> None:
    """Each group goes to the hangar that it names, or failing that to any with room."""
    hangars = [system for system in design.systems if MANAGER_NAMES.get(system.type) in HANGARS.values()]
    bays = [system.uid for system in hangars for _ in range(system.bays)]
    free, types = dict(enumerate(bays[:MOST_SYSTEMS])), dict[int, str]()
    for group in loadout.fighters:
        if free:
            place = next((place for place, hangar in free.items() if hangar == group.hangar), min(free))
            types[place] = group.type
            del free[place]
        elif group.type != "drone":  # those are grown in play
            parts.unsupported.append(f"{group.type} fighters with no hangar")
    for place in range(max(types, default=-1) + 1):
        parts.embark(types.get(place, EMPTY))
