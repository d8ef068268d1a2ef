"""Step 4A: sides take turns to activate one unit (SEQ-10)."""

from collections.abc import Iterator, Sequence

from bot.games.fullthrust.events import HeldFire, Lapsed
from bot.games.fullthrust.rules import dogfights, ordnance, ship_fire
from bot.games.fullthrust.rules.context import EventLog, StepContext
from bot.games.fullthrust.rules.fighter_fire import declared_pool, lapse, make_attack
from bot.games.fullthrust.rules.firing import open_to_fire
from bot.games.fullthrust.rules.notices import not_followed
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, Ship, Unit
lazy from bot.games.fullthrust.orders.attack import Strike
lazy from bot.games.fullthrust.orders.fire import Fire


def has_own_fire(table: Table, ship: Ship) -> bool:
    return ship_fire.any_target(table, ship, open_to_fire(table, ship.side)) is not None


def _dogfight_pending(table: Table, group: Group) -> bool:
    return bool(group.dogfight) and any(not member.fired for member in dogfights.members(table, group))


def can_activate(table: Table, unit: Unit) -> bool:
    """Whether it has legal fire, or an escort with an attack to make (SEQ-11)."""
    return any(_able_to_activate(table, unit.side, [unit]))


def activatable(table: Table, side: str) -> Iterator[Unit]:
    """A side's units that could be activated now."""
    units: list[Unit] = [*table.flying_groups(side), *table.flying_markers(side), *table.flying_ships(side)]
    return _able_to_activate(table, side, units)


def _able_to_activate(table: Table, side: str, units: Sequence[Unit]) -> Iterator[Unit]:
    """Those of a side's units that can activate. It runs after every activation, so it reads the groups only once."""
    groups, enemies = table.flying_groups(), open_to_fire(table, side)
    unfought = {group.dogfight for group in groups if group.dogfight and not group.fired}
    escorts: dict[str, list[Group]] = {}
    for group in groups:
        if group.charge and group.attack:
            escorts.setdefault(group.charge, []).append(group)
    last_target: Unit | None = None  # it is tried first, as a ship's neighbour can often fire at it too
    for unit in units:
        if isinstance(unit, Ship):
            if unit.activated:
                continue
            target = ship_fire.any_target(table, unit, enemies, last_target)
            last_target = target or last_target
            able = target is not None
        elif isinstance(unit, Group):
            able = unit.dogfight in unfought or bool(unit.attack and not unit.charge and declared_pool(table, unit))
        else:
            able = ordnance.can_strike(table, unit)
        if able or (unit.tag in escorts and any(declared_pool(table, escort) for escort in escorts[unit.tag])):
            yield unit


def pass_to_next_side(log: EventLog) -> None:
    """Make the next side active. The initiative winner starts, and one with nothing to activate is skipped."""
    table = log.table
    start = table.initiative.index(table.active) + 1 if table.active else 0
    sides = table.initiative[start:] + table.initiative[:start]
    table.active = next((side for side in sides if any(activatable(table, side))), None)


def _escorts_acting_with(table: Table, unit: Unit) -> list[Group]:
    """The escorts that attack when it activates, its own side's first. A dogfight is one unit (SEQ-11)."""
    charges: Sequence[Unit] = [unit]
    if isinstance(unit, Group) and _dogfight_pending(table, unit):
        charges = dogfights.members(table, unit)
    escorts = [escort for charge in charges for escort in table.escorts(charge)]
    return sorted(escorts, key=lambda escort: escort.side != unit.side)


def activate(context: StepContext) -> None:
    table = context.table
    for order in context.orders:
        unit = table[order.unit]
        escorts = _escorts_acting_with(table, unit)
        if isinstance(unit, Ship):
            unit.activated = True
            if isinstance(order, Fire):
                ship_fire.fire(context, unit, order.volleys)
                dogfights.dissolve(table)
            else:
                context.tell(HeldFire(unit.tag))
        elif isinstance(unit, Marker):
            ordnance.strike(context, unit)
        elif _dogfight_pending(table, unit):
            dogfights.fight(context, unit)
        else:
            make_attack(context, unit)
        for escort in escorts:
            if escort.status == "flying":
                make_attack(context, escort)


def lapse_unmade_attacks(context: StepContext) -> None:
    for group in context.table.flying_groups():
        lapse(context, group)
    for marker in context.table.flying_markers():
        if marker.target:
            context.tell(Lapsed(marker.tag, marker.target))
            if marker.type == "missile":  # a salvo is given no target
                not_followed(context, Strike(marker.tag, marker.target), f"**{marker.target}** was gone by then.")
        marker.target = None
        if marker.type != "missile":
            marker.status = "spent"
