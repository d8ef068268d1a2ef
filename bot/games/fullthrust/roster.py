"""The order of battle: who has what, for the referee, the board and the export."""

from typing import Any

from bot.core.game import Unit as Listing
from bot.core.options import unusual
from bot.core.text import count, escape
from bot.games.fullthrust.notation import Words
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, Ship, Unit


def _everything(table: Table) -> list[Unit]:
    return [*table.ships.values(), *table.groups.values(), *table.markers.values()]


def _listing(unit: Unit) -> Listing:
    if isinstance(unit, Ship):
        return Listing(unit.tag, unit.name, unit.side)
    if isinstance(unit, Group):
        return Listing(unit.tag, f"{unit.strength} {unit.type}", unit.side, (unit.part_of or unit.tag, unit.carrier))
    return Listing(unit.tag, unit.type, unit.side, (unit.ship,))


def units(table: Table) -> list[Listing]:
    return [_listing(unit) for unit in _everything(table)]


def find(table: Table, name: str) -> Listing:
    return _listing(table.find(name) or Words(table, name).lone_unit())


def summary(table: Table) -> list[str]:
    lines = []
    for side in table.sides.values():
        groups = [group for group in table.groups.values() if group.side == side.name]
        fighters = sum(group.strength for group in groups if group.status in ("flying", "aboard"))
        forces = [count(len(table.flying_ships(side.name)), "ship"), *([count(fighters, "fighter")] if groups else [])]
        state = "conceded" if side.conceded else ", ".join(forces)
        lines.append(f"**{escape(side.name)}**: {state}" + (f"; {side.score} points destroyed" if side.score else ""))
    return lines + unusual(table.options)


def export(table: Table) -> dict[str, Any]:
    def entry(unit: Unit) -> dict[str, Any]:
        place = table.ships[unit.carrier] if isinstance(unit, Group) and unit.status == "aboard" else unit
        x, y = (round(value, 4) for value in place.at)
        kind = {Ship: "ship", Group: "group", Marker: "salvo"}[type(unit)]
        armour = {"armour": unit.armour, "armour_lost": unit.armour_lost} if isinstance(unit, Ship) else {}
        return (
            {"kind": kind, "x": x, "y": y, "velocity": 0}
            | armour
            | unit.model_dump(mode="json", exclude={"at", "wake", "traits"})
        )

    return {
        "table": table.size,
        "options": table.options.model_dump(),
        "scores": {side.name: side.score for side in table.sides.values()},
        "units": [entry(unit) for unit in _everything(table)],
    }
