"""Reading Full Thrust Fleet Manager's designs and catalogues."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from bot.core.errors import BadFile
from bot.core.files import validate
from bot.core.text import escape
from bot.games.fullthrust.designs import MOST_SYSTEMS
from bot.games.fullthrust.fleets.fighter_loadouts import EMPTY
from bot.games.fullthrust.fleets.models import FleetShip, ShipClass
from bot.games.fullthrust.fleets.readers.contents import MOST_DESIGNS, FileContents, one_line
from bot.games.fullthrust.fleets.readers.managed_models import (
    GENERATOR,
    BookDesign,
    Loadout,
    ManagedDesign,
    ManagedSystem,
)
from bot.games.fullthrust.fleets.readers.parts import FedLauncher, ForeignModel, Parts
from bot.games.fullthrust.registry import HANGARS, MAGAZINES, MANAGER_NAMES

LONGEST_DESIGN = 50_000
_UNUSED_MASS = "age_penalty"
_METADATA = (
    *("schema_version", "ruleset", "faction", "type_label", "type_code"),
    *("allow_rule_breaking", "layout_hints", "notes", "modified"),
)


class _OneDesign(ForeignModel):
    design: BookDesign


class _Catalogue(ForeignModel):
    designs: list[BookDesign] = Field(min_length=1, max_length=MOST_DESIGNS)


def is_design(data: Any) -> bool:
    """Whether this is a Fleet Manager design. It goes by keys that only that tool uses, so a faulty design counts."""
    return isinstance(data, dict) and ("tmf" in data or "hull_boxes" in data)


def is_catalogue(data: dict[str, Any]) -> bool:
    return isinstance(designs := data.get("designs"), list) and any(map(is_design, designs))


def read_design(data: dict[str, Any]) -> FileContents:
    contents = FileContents("a Fleet Manager design")
    design = contents.add_class(class_of(validate(_OneDesign, data).design))
    contents.ships.append(FleetShip(name=design.name, ship_class=design))
    return contents


def read_catalogue(data: dict[str, Any]) -> FileContents:
    """Read a catalogue. A design that cannot fly is left out with a note, and does not hold back the rest."""
    contents = FileContents("a Fleet Manager catalogue")
    for design in validate(_Catalogue, data).designs:
        try:
            contents.add_class(class_of(design))
        except BadFile as error:
            contents.notes.append(f"Left out: {' '.join(str(error).split())}")
    if not contents.classes:
        raise BadFile("\n".join(["No design in this catalogue can fly.", *contents.notes[:5]]))
    return contents


def class_of(design: ManagedDesign) -> ShipClass:
    """A design with its usual load-out."""
    return class_with_loadout(design, None)[0]


def class_with_loadout(design: ManagedDesign, loadout: Loadout | None) -> tuple[ShipClass, list[str]]:
    """The design with a load-out, or with its usual one, and the file's id for each of its mounts."""
    original = design.model_dump_json(by_alias=True, exclude_defaults=True, exclude=set(_METADATA))
    if len(original) > LONGEST_DESIGN:  # it is kept, and read again for each ship of a fleet
        raise BadFile(f"**{escape(one_line(design.name))}** is over the limit of {LONGEST_DESIGN} characters a design.")
    loadout = loadout or design.default_loadout or Loadout()
    parts = Parts(unsupported=[*design.unknown_keys(_METADATA), *loadout.unknown_keys(())])
    parts.note_rows(design.hull_rows)
    if design.hull_kind not in ("warship", "merchant"):
        parts.unsupported.append(f"a {design.hull_kind} hull")
    _fit(parts, design.systems, loadout)
    _embark(parts, design, loadout)
    if (boxes := sum(design.layers)) != design.armour:
        parts.remarks.append(f"Its layers add up to {boxes} boxes, though the file gives {design.armour}.")
    if unused := sum(system.mass for system in design.systems if system.type == _UNUSED_MASS):
        parts.remarks.append(f"It leaves {unused} mass unused.")
    made = parts.to_class(design.name, design.frame(), design.source.npv_book if design.source else None)
    made.id, made.original = design.id, original
    return made, parts.ids


def _fit(parts: Parts, systems: Sequence[ManagedSystem], loadout: Loadout) -> None:
    """Fit each system that a spec can read, and note the rest as unsupported."""
    launchers, magazines = [], []
    for system in systems:
        spec = MANAGER_NAMES.get(system.type)
        if spec is None and system.type not in (GENERATOR, _UNUSED_MASS):
            parts.unsupported.append(system.type.replace("_", " "))
            continue
        unknown = system.unknown_keys(("kind",))
        if system.load not in ("std", "er"):
            unknown.append(f"load {system.load}")
        parts.unsupported += [f"{attribute} on its {system.type} (it has the plain kind)" for attribute in unknown]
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
    parts.fit_launchers(
        [FedLauncher(text, fed_by.get(uid), uid) for uid, text in launchers],
        [(magazine.uid, text) for magazine, text in magazines],
    )


def _embark(parts: Parts, design: ManagedDesign, loadout: Loadout) -> None:
    """Put each group in the hangar that it names, or failing that in any with room."""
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
