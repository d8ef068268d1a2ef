"""A Fleet Manager fleet. It holds its custom designs, and names book ships only by id."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from bot.core.errors import BadFile
from bot.core.files import validate
from bot.core.text import code, escape, listed
from bot.games.fullthrust.fleets.launching import MOST_SYSTEMS_IN_ALL, TOO_MANY_SYSTEMS, systems_in
from bot.games.fullthrust.fleets.muster import Berth, Blueprint
from bot.games.fullthrust.fleets.readers import fleet_manager
from bot.games.fullthrust.fleets.readers.fleet_manager import BookDesign, Loadout, ManagedDesign
from bot.games.fullthrust.fleets.readers.managed_damage import Damage, wear_of
from bot.games.fullthrust.fleets.readers.reading import MOST_DESIGNS, Foreign, Reading, one_line

CATALOGUES = "https://github.com/TheRealDeltrex/FullThrustFleetManager/blob/HEAD/data/catalog"
_BOOKS = {  # each catalogue, by how its designs' ids start
    "fb:fb1:": "fb_fb1.json",
    "fb:fb2:kv": "fb_fb2_kravak.json",
    "fb:fb2:ph": "fb_fb2_phalon.json",
    "fb:fb2:sv": "fb_fb2_savasku.json",
    "fb:sr:": "fb_starranger.json",
}


class _Ship(Foreign):
    name: str = ""
    design_id: str | None = None
    status: str = "ready"
    loadout: Loadout | None = None
    damage: Damage | None = None
    placeholder: Any = None


class _Fleet(Foreign):
    ships: list[_Ship] = Field(min_length=1, max_length=MOST_DESIGNS)
    options: dict[str, Any] = {}
    dummy_bogeys: int = 0
    gunboat_squadrons: list[Any] = []


class _File(Foreign):
    fleet: Annotated[_Fleet, BeforeValidator(fleet_manager.fleet_book_only)]
    designs: list[BookDesign] = Field(default=[], max_length=MOST_DESIGNS)


def is_fleet(data: Any) -> bool:
    """The fleet itself, as it is inside an export or in the tool's own folder."""
    ships = data.get("ships") if isinstance(data, dict) else None
    return isinstance(ships, list) and any(isinstance(ship, dict) and "design_id" in ship for ship in ships)


def read_fleet(data: dict[str, Any], known: Sequence[Blueprint]) -> Reading:
    file, reading = validate(_File, data), Reading("a Fleet Manager fleet")
    originals = {each.id: each.original for each in reversed(known) if each.original}
    missing, names, systems = [], dict[str, str](), 0
    for ship in file.fleet.ships:
        design = next((each for each in file.designs if each.id == ship.design_id), None)
        if design is None and ship.design_id in originals:
            design = ManagedDesign.model_validate_json(originals[ship.design_id])
        if why := _why_left_out(ship, design):
            reading.notes.append(f"**{escape(one_line(ship.name)) or 'A ship'}** is left out: {why}.")
        elif design is None:
            missing.append(ship.design_id or "")
        else:
            if design.id not in names:
                names[design.id] = reading.file(fleet_manager.blueprint(design)).name
            reading.ships.append(berth := _berth(ship, design, names[design.id]))
            # Counted as it goes, since a few bytes of the file can name a large design.
            if (systems := systems + systems_in([berth.design])) > MOST_SYSTEMS_IN_ALL:
                raise BadFile(TOO_MANY_SYSTEMS)
    if missing:
        raise BadFile(_where_to_find(list(dict.fromkeys(missing))))
    if not reading.ships:
        raise BadFile("\n".join(["No ship in this fleet can fly.", *reading.notes[:10]]))
    if any(file.fleet.options.values()):
        reading.notes.append("The file's rule options are not applied. The GM sets those with `/game settings`.")
    if file.fleet.dummy_bogeys or file.fleet.gunboat_squadrons:
        reading.notes.append("The fleet's dummy bogeys and gunboat squadrons are left out.")
    return reading


def _why_left_out(ship: _Ship, design: ManagedDesign | None) -> str | None:
    if ship.status in ("destroyed", "hulk"):
        return f"its status is {ship.status}"
    if design is None:
        return "its design was deleted" if ship.placeholder or not ship.design_id else None
    return "it has no hull left" if ship.damage and 0 < design.hull_boxes <= ship.damage.hull else None


def _berth(ship: _Ship, design: ManagedDesign, class_name: str) -> Berth:
    blueprint, ids = fleet_manager.build(design, ship.loadout)
    blueprint.name = class_name
    berth = Berth(name=one_line(ship.name), blueprint=blueprint)
    if ship.damage:
        berth.wear = wear_of(ship.damage, blueprint.design, ids)
        generators = {system.uid for system in design.systems if system.type == "power_generator"}
        unread = ship.damage.surplus(())
        if generators.intersection(ship.damage.systems_out):
            unread.append("a power generator")
        if unread:
            blueprint.design.unsupported.append(f"earlier damage to {one_line(', '.join(unread))} (that starts as new)")
    return berth


def _where_to_find(missing: Sequence[str]) -> str:
    files = [name for start, name in _BOOKS.items() if any(each.startswith(start) for each in missing)]
    lines = [f"This fleet names ships without their designs: {listed((code(each, 60) for each in missing), 8)}."]
    if files:
        lines.append("Download each catalogue below and give it to `/fleet add`. Then add the fleet again.")
        lines += [f"- <{CATALOGUES}/{name}>" for name in files]
    others = [each for each in missing if not each.startswith(tuple(_BOOKS))]
    if any(":" in each for each in others):  # an id of the player's own never has a colon
        lines.append(f"Fleet Manager's catalogues are at <{CATALOGUES}>. Add the one that has these ships first.")
    if any(":" not in each for each in others):
        lines.append("For designs of your own, export the fleet from Fleet Manager as a `.FTFleet` file.")
    return "\n".join(lines)
