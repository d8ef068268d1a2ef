"""Step 2A: fighters and ordnance leave before the ships move (SEQ-4)."""

from collections.abc import Container, Sequence
from dataclasses import replace

from bot.core.orders import Order
from bot.core.pictures import Point
from bot.games.fullthrust.events import Launched, SalvoPlaced
from bot.games.fullthrust.geometry import Mu, travel
from bot.games.fullthrust.registry import LAUNCHERS
from bot.games.fullthrust.rules.context import EventLog
from bot.games.fullthrust.rules.movement import coasting
from bot.games.fullthrust.state import Mission, Table
from bot.games.fullthrust.units import Group, Marker, Ship
from bot.games.fullthrust.units.stores import STORES
from bot.games.fullthrust.units.systems import System
lazy from bot.games.fullthrust.orders.launch import Launch
lazy from bot.games.fullthrust.orders.ordnance import FireMissile, FireOrdnance
lazy from bot.games.fullthrust.orders.systems import open_orders

SALVO_RANGE: Mu = 24
EXTENDED_RANGE: Mu = 36
MISSILE_TURNS = 3
Loads = tuple[int, int]  # a magazine's standard salvoes, and its extended-range ones


def ready_groups(table: Table, ship: Ship) -> list[Group]:
    aboard = [] if ship.barred_from("launch") else table.aboard(ship)
    return [group for group in aboard if group.ready_turn is not None and group.ready_turn <= table.turn]


def magazine(ship: Ship, launcher: System) -> System:
    return ship.system(launcher.magazine or launcher.label)


def after_salvo(loads: Loads, length: Mu) -> Loads | None:
    """What a magazine has left after a salvo, or None if it has no load for it. A standard load goes if it reaches."""
    standard, extended = loads
    if standard and length <= SALVO_RANGE:
        return standard - 1, extended
    return (standard, extended - 1) if extended else None


def launcher_kinds(ordnance: str) -> list[str]:
    """The kinds of system that launch a type of marker."""
    return [kind for kind, spec in LAUNCHERS.items() if spec.ordnance == ordnance]


def ready_launchers(table: Table, ship: Ship, kinds: Container[str] = LAUNCHERS) -> list[System]:
    """The launchers that it could fire now. They need a working fire control, which stays free for later fire."""
    return [
        launcher
        for launcher in ship.working(kinds)
        if ship.can_attack and launcher.ready_turn <= table.turn and LAUNCHERS[launcher.kind].is_loaded(ship, launcher)
    ]


def launch_range(ship: Ship, launcher: System) -> Mu:
    return LAUNCHERS[launcher.kind].reach_of(ship, launcher)


def salvo_stores(group: Group) -> list[str]:
    """The salvoes that a group could launch now (ORD-8)."""
    return [] if group.dogfight or group.broken else [name for name in group.stores if STORES[name].kind == "salvo"]


def has_choice(table: Table, ship: Ship) -> bool:
    if ready_groups(table, ship):
        return True
    if ship.barred_from("system orders"):
        return False
    return bool(
        ship.thrust or ship.traits.uses_power or open_orders(table, ship, "orders") or ready_launchers(table, ship)
    )


def aim_point(table: Table, aim: str | Point) -> Point:
    """Where ordnance is placed. Aimed at a ship, it goes where that ship would be if it coasted."""
    return coasting(table.ships[aim]) if isinstance(aim, str) else aim


def launch_craft(log: EventLog, orders: Sequence[Order]) -> dict[str, Mission]:
    """Launch fighters and ordnance, and return the missiles' missions, which are their side's secret."""
    table, missions = log.table, {}
    for order in orders:
        if isinstance(order, Launch) and order.groups:
            for tag in order.groups:
                _launch_group(table, table.ships[order.unit], table.groups[tag])
            log.tell(Launched(order.unit, order.groups))
        elif isinstance(order, FireOrdnance) and order.aim is not None and order.launcher:
            at = aim_point(table, order.aim)
            if ship := table.ships.get(order.unit):
                launcher = ship.system(order.launcher)
                launcher.fire()
                marker = LAUNCHERS[launcher.kind].launch(table, ship, launcher, at)
            else:
                marker = _from_group(table, table.groups[order.unit], order.launcher, at)
            table.markers[marker.tag] = marker
            if isinstance(order, FireMissile) and isinstance(order.aim, str):
                missions[marker.tag] = Mission(task="close", target=order.aim)
            log.tell(SalvoPlaced(order.unit, marker.tag, marker.at, marker.type))
    return missions


def _launch_group(table: Table, ship: Ship, group: Group) -> None:
    """Put a group on the table, at its carrier's velocity plus the distance that it is thrown (MOV-2)."""
    throw = table.options.launch_distance
    group.status = "flying"
    group.heading = ship.course * 30 % 360
    group.at = travel(ship.at, group.heading, throw)
    group.velocity = ship.velocity + throw
    group.wake = []


def new_marker(table: Table, unit: Ship | Group, letter: str, at: Point, size: int) -> Marker:
    prefix = table.sides[unit.side].letter + letter
    number = 1 + sum(tag.rstrip("0123456789") == prefix for tag in table.markers)
    return Marker(tag=f"{prefix}{number}", side=unit.side, ship=unit.tag, at=at, size=size, strength=size)


def _from_group(table: Table, group: Group, store: str, at: Point) -> Marker:
    """A group's salvo: one missile a fighter, as its attack for the turn (ORD-1, ORD-8)."""
    group.spend(store)
    return replace(new_marker(table, group, "S", at, group.strength), warhead=STORES[store].warhead)
