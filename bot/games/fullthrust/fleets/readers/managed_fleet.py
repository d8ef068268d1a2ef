"""A Fleet Manager fleet. It holds its custom designs, and names book ships only by id."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from bot.core.errors import BadFile
from bot.core.files import validate
from bot.core.text import code, escape, listed
from bot.games.fullthrust.fleets.muster import Berth, Blueprint
from bot.games.fullthrust.fleets.readers.fleet_manager import Loadout, ManagedDesign, blueprint
from bot.games.fullthrust.fleets.readers.reading import MOST_DESIGNS, Foreign, Reading, one_line


class _Ship(Foreign):
    name: str = ""
    design_id: str | None = None
    status: str = "ready"
    loadout: Loadout | None = None
    damage: dict[str, Any] | None = None
    placeholder: Any = None


class _Fleet(Foreign):
    ships: list[_Ship] = Field(min_length=1, max_length=MOST_DESIGNS)
    options: dict[str, Any] = {}


class _File(Foreign):
    fleet: _Fleet
    designs: list[ManagedDesign] = Field(default=[], max_length=MOST_DESIGNS)


def read_fleet(data: dict[str, Any], known: Sequence[Blueprint]) -> Reading:
    file, reading = validate(_File, data), Reading("a Fleet Manager fleet")
    originals = {each.id: each.original for each in reversed(known) if each.original}
    missing, names = [], dict[str, str]()
    for ship in file.fleet.ships:
        name = one_line(ship.name)
        design = next((each for each in file.designs if each.id == ship.design_id), None)
        if design is None and ship.design_id in originals:
            design = ManagedDesign.model_validate_json(originals[ship.design_id])
        if ship.status in ("destroyed", "hulk") or (design is None and (ship.placeholder or not ship.design_id)):
            why = f"its status is {ship.status}" if ship.status in ("destroyed", "hulk") else "its design was deleted"
            reading.notes.append(f"**{escape(name) or 'A ship'}** is left out: {why}.")
        elif design is None:
            missing.append(code(ship.design_id or "", 60))
        else:
            own = blueprint(design, ship.loadout)
            if design.id not in names:
                names[design.id] = reading.file(blueprint(design)).name
            own.name = names[design.id]
            if any((ship.damage or {}).values()):
                own.design.unsupported.append("damage from earlier battles (it starts as new)")
            reading.ships.append(Berth(name=name, blueprint=own))
    if missing:
        raise BadFile(
            f"This fleet names book ships without their designs: {listed(dict.fromkeys(missing), 8)}. "
            "Add the catalogue that has them first, from Fleet Manager's `data/catalog` folder, and then the fleet."
        )
    if not reading.ships:
        raise BadFile("\n".join(["No ship in this fleet can fly.", *reading.notes[:10]]))
    if any(file.fleet.options.values()):
        reading.notes.append("The file's rule options are not applied. The GM sets those with `/game settings`.")
    return reading
