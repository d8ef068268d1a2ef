"""Which small craft a ship's point defence may engage, by itself or through an area defence (DEF-3, DEF-5 to DEF-7)."""

import math
from collections.abc import Iterable, Sequence

from bot.core.orders import Order
from bot.core.pictures import Point
from bot.games.fullthrust.geometry import Mu, distance
from bot.games.fullthrust.registry import AREA_DEFENCES, POINT_DEFENCES
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Marker, Ship, SmallCraft, Unit
from bot.games.fullthrust.units.systems import System
lazy from bot.games.fullthrust.orders.defend import Defend
lazy from bot.games.fullthrust.orders.systems import SetCover

PD_RADIUS: Mu = 6
COVER_RANGE: Mu = 6  # to a ship that an area defence escorts, and what one adds to the radius in area mode

Mode = str | None  # the ship that an area defence escorts, or None in area mode
Modes = Sequence[Mode]


def area_defences(ship: Ship) -> list[System]:
    """The area defences that it can use now."""
    working = ship.working(AREA_DEFENCES)
    return [] if working and ship.barred_from("area defence") else working


def uses_area_defence(mount: System) -> bool:
    return POINT_DEFENCES[mount.kind].uses_area_defence


def declared_targets(craft: SmallCraft) -> list[str]:
    """What it has been seen to attack. A plasma bolt attacks every ship in its radius (SEQ-7)."""
    if isinstance(craft, Marker):
        return [craft.target] if craft.target else craft.caught
    return [craft.attack.target] if craft.attack else []


def can_escort(ship: Ship, other: Unit | None) -> bool:
    """Whether the ship's area defence could guard another unit."""
    if not isinstance(other, Ship) or other is ship or other.side != ship.side:
        return False
    return distance(ship.at, other.at) <= COVER_RANGE


def covers(ship: Ship, craft: SmallCraft, modes: Modes = ()) -> bool:
    """Whether its point defence may engage the craft: near, or attacking it or a ward (DEF-3, DEF-5, DEF-6)."""
    for tag in declared_targets(craft):
        if tag == ship.tag or tag in modes:
            return True
    return distance(ship.at, craft.at) <= cover_radius(modes)


def cover_radius(modes: Modes) -> Mu:
    return PD_RADIUS + COVER_RANGE * modes.count(None)


def within_cover(at: Point, radius: Mu, guarded: Iterable[str | None], craft: Iterable[SmallCraft]) -> list[SmallCraft]:
    """The craft worth asking about: those that are near, or attacking a guarded unit. Most in a large battle aren't."""
    furthest, tags = radius + 1, set(guarded)  # the distance is not yet rounded
    return [each for each in craft if math.dist(at, each.at) < furthest or not tags.isdisjoint(declared_targets(each))]


def modes_to_cover(table: Table, ship: Ship, craft: Sequence[SmallCraft], modes: Modes = ()) -> list[Mode] | None:
    """The modes given, and then how to set its spare area defences so as to engage all of these; None if none do."""
    spare = len(area_defences(ship)) - len(modes)
    for areas in range(spare + 1):
        widened = [*modes, *[None] * areas]
        wards: list[Mode] = []
        # A plasma bolt comes last, since guarding any one of the ships in its radius will do.
        for each in sorted(craft, key=lambda each: len(declared_targets(each))):
            if not covers(ship, each, widened + wards):
                wards.append(next((tag for tag in declared_targets(each) if can_escort(ship, table.live(tag))), ""))
        if len(wards) <= spare - areas and all(wards):
            return widened + wards
    return None


def cover_settings(table: Table, ship: Ship, orders: Sequence[Order]) -> dict[str, Mode] | None:
    """The mode of each area defence (DEF-7). One that has no order is set as the ship's point defence needs it."""
    own = [order for order in orders if order.unit == ship.tag]
    settings = {order.mount or "": order.ward for order in own if isinstance(order, SetCover)}
    craft = [
        table.craft(order.target)
        for order in own
        if isinstance(order, Defend) and any(uses_area_defence(ship.system(mount)) for mount in order.mounts)
    ]
    modes = modes_to_cover(table, ship, craft, list(settings.values()))
    spare = [mount.label for mount in area_defences(ship) if mount.label not in settings]
    return None if modes is None else dict(zip([*settings, *spare], modes, strict=False))
