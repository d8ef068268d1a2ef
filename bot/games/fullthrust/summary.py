"""Who has what: the board's summary of each side, and the referee's list of units."""

from bot.core.game import Unit as Listing
from bot.core.options import unusual
from bot.core.text import count, escape
from bot.games.fullthrust.notation import Words
from bot.games.fullthrust.state import Side, Table
from bot.games.fullthrust.units import Group, Ship, Unit


def summary(table: Table) -> list[str]:
    """A line for each side, and then any options that differ from the defaults."""
    return [_side_line(table, side) for side in table.sides.values()] + unusual(table.options)


def _side_line(table: Table, side: Side) -> str:
    forces = count(len(table.flying_ships(side.name)), "ship")
    if groups := [group for group in table.groups.values() if group.side == side.name]:
        fighters = sum(group.strength for group in groups if group.status in ("flying", "aboard"))
        forces += ", " + count(fighters, "fighter")
    line = f"**{escape(side.name)}**: {'conceded' if side.conceded else forces}"
    return f"{line}; {side.score} points destroyed" if side.score else line


def units(table: Table) -> list[Listing]:
    return [_listing(unit) for unit in table.all_units()]


def find(table: Table, name: str) -> Listing:
    return _listing(table.find(name) or Words(table, name).lone_unit())


def _listing(unit: Unit) -> Listing:
    if isinstance(unit, Ship):
        return Listing(unit.tag, unit.name, unit.side)
    if isinstance(unit, Group):
        return Listing(unit.tag, f"{unit.strength} {unit.type}", unit.side, (unit.part_of or unit.tag, unit.carrier))
    return Listing(unit.tag, unit.type, unit.side, (unit.ship,))
