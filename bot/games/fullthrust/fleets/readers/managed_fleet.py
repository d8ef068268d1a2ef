"""Reading a Fleet Manager fleet, which holds its custom designs and names book ships only by id."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from bot.core.errors import BadFile
from bot.core.files import validate
from bot.core.text import code, escape, listed
from bot.games.fullthrust.fleets.limits import MOST_SYSTEMS_IN_ALL, TOO_MANY_SYSTEMS, systems_in
from bot.games.fullthrust.fleets.models import FleetShip, ShipClass
from bot.games.fullthrust.fleets.readers import fleet_manager
from bot.games.fullthrust.fleets.readers.contents import MOST_DESIGNS, FileContents, one_line
from bot.games.fullthrust.fleets.readers.managed_damage import Damage, wear_of
from bot.games.fullthrust.fleets.readers.managed_models import (
    GENERATOR,
    BookDesign,
    Loadout,
    ManagedDesign,
    fleet_book_only,
)
from bot.games.fullthrust.fleets.readers.parts import ForeignModel

CATALOGUES = "https://github.com/TheRealDeltrex/FullThrustFleetManager/blob/HEAD/data/catalog"
_BOOKS = {  # each catalogue, by how its designs' ids start
    "fb:fb1:": "fb_fb1.json",
    "fb:fb2:kv": "fb_fb2_kravak.json",
    "fb:fb2:ph": "fb_fb2_phalon.json",
    "fb:fb2:sv": "fb_fb2_savasku.json",
    "fb:sr:": "fb_starranger.json",
}


class _Ship(ForeignModel):
    name: str = ""
    design_id: str | None = None
    status: str = "ready"
    loadout: Loadout | None = None
    damage: Damage | None = None
    placeholder: Any = None


class _Fleet(ForeignModel):
    ships: list[_Ship] = Field(min_length=1, max_length=MOST_DESIGNS)
    options: dict[str, Any] = {}
    dummy_bogeys: int = 0
    gunboat_squadrons: list[Any] = []


class _File(ForeignModel):
    fleet: Annotated[_Fleet, BeforeValidator(fleet_book_only)]
    designs: list[BookDesign] = Field(default=[], max_length=MOST_DESIGNS)


def is_fleet(data: Any) -> bool:
    """Whether this is a Fleet Manager fleet, as it is inside an export or in the tool's own folder."""
    ships = data.get("ships") if isinstance(data, dict) else None
    return isinstance(ships, list) and any(isinstance(ship, dict) and "design_id" in ship for ship in ships)


def read_fleet(data: dict[str, Any], known: Sequence[ShipClass]) -> FileContents:
    """Read a fleet. Its book ships come from `known`, the classes that were uploaded before it."""
    file, contents = validate(_File, data), FileContents("a Fleet Manager fleet")
    originals = {each.id: each.original for each in reversed(known) if each.original}
    missing, names, systems = [], dict[str, str](), 0
    for ship in file.fleet.ships:
        design = next((each for each in file.designs if each.id == ship.design_id), None)
        if design is None and ship.design_id in originals:
            design = ManagedDesign.model_validate_json(originals[ship.design_id])
        if why := _why_left_out(ship, design):
            contents.notes.append(f"**{escape(one_line(ship.name)) or 'A ship'}** is left out: {why}.")
        elif design is None:
            missing.append(ship.design_id or "")
        else:
            if design.id not in names:
                names[design.id] = contents.add_class(fleet_manager.class_of(design)).name
            fleet_ship = _fleet_ship(ship, design, names[design.id])
            contents.ships.append(fleet_ship)
            # Counted as it goes, since a few bytes of the file can name a large design.
            systems += systems_in([fleet_ship.design])
            if systems > MOST_SYSTEMS_IN_ALL:
                raise BadFile(TOO_MANY_SYSTEMS)
    if missing:
        raise BadFile(_where_to_find(list(dict.fromkeys(missing))))
    if not contents.ships:
        raise BadFile("\n".join(["No ship in this fleet can fly.", *contents.notes[:10]]))
    if any(file.fleet.options.values()):
        contents.notes.append("The file's rule options are not applied. The GM sets those with `/game settings`.")
    if file.fleet.dummy_bogeys or file.fleet.gunboat_squadrons:
        contents.notes.append("The fleet's dummy bogeys and gunboat squadrons are left out.")
    return contents


def _why_left_out(ship: _Ship, design: ManagedDesign | None) -> str | None:
    if ship.status in ("destroyed", "hulk"):
        return f"its status is {ship.status}"
    if design is None:
        return "its design was deleted" if ship.placeholder or not ship.design_id else None
    return "it has no hull left" if ship.damage and 0 < design.hull_boxes <= ship.damage.hull else None


def _fleet_ship(ship: _Ship, design: ManagedDesign, class_name: str) -> FleetShip:
    """One ship, with its own load-out and damage."""
    ship_class, ids = fleet_manager.class_with_loadout(design, ship.loadout)
    ship_class.name = class_name
    fleet_ship = FleetShip(name=one_line(ship.name), ship_class=ship_class)
    if ship.damage:
        fleet_ship.wear = wear_of(ship.damage, ship_class.design, ids)
        generators = {system.uid for system in design.systems if system.type == GENERATOR}
        unread = ship.damage.unknown_keys(())
        if generators.intersection(ship.damage.systems_out):
            unread.append("a power generator")
        if unread:
            ship_class.design.unsupported.append(
                f"earlier damage to {one_line(', '.join(unread))} (that starts as new)"
            )
    return fleet_ship


def _where_to_find(missing: Sequence[str]) -> str:
    """Say which catalogues hold the designs that a fleet names and does not have."""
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
