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
    return ship_fire.has_target(table, ship, open_to_fire(table, ship.side))


def _dogfight_pending(table: Table, group: Group) -> bool:
    return bool(group.dogfight) and any(not member.fired for member in dogfights.members(table, group))


def can_activate(table: Table, unit: Unit, enemies: Sequence[Unit] | None = None) -> bool:
    """Whether it has legal fire, or an escort with an attack to make (SEQ-11)."""
    if isinstance(unit, Marker):
        return ordnance.can_strike(table, unit)
    if isinstance(unit, Ship):
        if unit.activated:
            return False
        if ship_fire.has_target(table, unit, enemies or open_to_fire(table, unit.side)):
            return True
    elif _dogfight_pending(table, unit) or (unit.attack and not unit.charge and declared_pool(table, unit)):
        return True
    return any(declared_pool(table, escort) for escort in table.escorts(unit))


def activatable(table: Table, side: str) -> Iterator[Unit]:
    enemies = open_to_fire(table, side)
    units: list[Unit] = [*table.flying_groups(side), *table.flying_markers(side), *table.flying_ships(side)]
    return (unit for unit in units if can_activate(table, unit, enemies))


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
