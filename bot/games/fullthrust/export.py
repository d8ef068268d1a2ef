"""The position, as the public export gives it."""

from typing import Any

from pydantic import TypeAdapter

from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, Ship, Unit

_KINDS = {Ship: "ship", Group: "group", Marker: "salvo"}  # every type of marker is exported as a salvo
_ADAPTERS: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in _KINDS}


def export(table: Table) -> dict[str, Any]:
    return {
        "table": table.size,
        "options": table.options.model_dump(),
        "scores": {side.name: side.score for side in table.sides.values()},
        "units": [_entry(table, unit) for unit in table.all_units()],
    }


def _entry(table: Table, unit: Unit) -> dict[str, Any]:
    at = table.ships[unit.carrier].at if isinstance(unit, Group) and unit.status == "aboard" else unit.at
    entry = {"kind": _KINDS[type(unit)], "x": round(at[0], 4), "y": round(at[1], 4), "velocity": 0}
    if isinstance(unit, Ship):
        entry |= {"armour": unit.armour, "armour_lost": unit.armour_lost}
    fields: dict[str, Any] = _ADAPTERS[type(unit)].dump_python(unit, mode="json", exclude={"at", "wake", "traits"})
    return entry | fields
