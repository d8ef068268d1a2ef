"""Step 2A: fighters and ordnance leave before the ships move (SEQ-4)."""

from collections.abc import Sequence

from bot.core.orders import Order
from bot.core.pictures import Point
from bot.games.fullthrust.events import Launched, SalvoPlaced
from bot.games.fullthrust.geometry import Mu, distance, travel
from bot.games.fullthrust.orders import FireMissile, FireSalvo, Launch
from bot.games.fullthrust.rules.movement import coasting
from bot.games.fullthrust.rules.play import EventLog
from bot.games.fullthrust.state import Mission, Table
from bot.games.fullthrust.stores import STORES
from bot.games.fullthrust.systems import LAUNCHERS, Kind, System
from bot.games.fullthrust.units import SALVO_SIZE, Group, Salvo, Ship

SALVO_RANGE: Mu = 24
EXTENDED_RANGE: Mu = 36
BOLT_RANGE: Mu = 30
MISSILE_TURNS = 3
Loads = tuple[int, int]  # a magazine's standard salvoes, and its extended-range ones
KINDS: dict[str, tuple[Kind, ...]] = {"salvo": ("salvo", "rack"), "bolt": ("plasma",), "missile": ("missile",)}


def ready_groups(table: Table, ship: Ship) -> list[Group]:
    aboard = [] if ship.adrift_until else table.aboard(ship)
    return [group for group in aboard if group.ready_turn is not None and group.ready_turn <= table.turn]


def magazine(ship: Ship, launcher: System) -> System:
    return ship.system(launcher.magazine or launcher.label)


def draw(loads: Loads, length: Mu) -> Loads | None:
    """What a magazine has left after a salvo, or None if it has no load for it. A standard load goes if it reaches."""
    standard, extended = loads
    if standard and length <= SALVO_RANGE:
        return standard - 1, extended
    return (standard, extended - 1) if extended else None


def ready_launchers(table: Table, ship: Ship, kinds: Sequence[Kind] = LAUNCHERS) -> list[System]:
    """Launching needs a working fire control, which stays free for later fire."""
    return [
        launcher
        for launcher in ship.working(*kinds)
        if ship.can_attack
        and launcher.ready_turn <= table.turn
        and (launcher.kind not in KINDS["salvo"] or magazine(ship, launcher).loads or magazine(ship, launcher).extended)
    ]


def launch_range(ship: Ship, launcher: System) -> Mu:
    if launcher.kind == "plasma":
        return BOLT_RANGE
    return EXTENDED_RANGE if magazine(ship, launcher).extended else SALVO_RANGE


def salvo_stores(group: Group) -> list[str]:
    """Those that it could launch now (ORD-8)."""
    return [] if group.dogfight or group.broken else [name for name in group.stores if STORES[name].kind == "salvo"]


def has_choice(table: Table, ship: Ship) -> bool:
    free = ship.adrift_until is None and ship.jump_turn is None
    options = ship.thrust or ship.generators or ship.working("shroud", "ftl") or ready_launchers(table, ship)
    return bool((free and options) or ready_groups(table, ship))


def aim_point(table: Table, aim: str | Point) -> Point:
    """Ordnance aimed at a ship goes where that ship would be if it coasted."""
    return coasting(table.ships[aim]) if isinstance(aim, str) else aim


def launch(record: EventLog, orders: Sequence[Order]) -> dict[str, Mission]:
    """Returns the missions of the missiles launched, which are their side's secret."""
    table, missions = record.table, {}
    for order in orders:
        if isinstance(order, Launch) and order.groups:
            for tag in order.groups:
                _launch_group(table, table.ships[order.unit], table.groups[tag])
            record.tell(Launched(order.unit, order.groups))
        elif isinstance(order, FireSalvo) and order.aim is not None and order.launcher:
            at = aim_point(table, order.aim)
            if ship := table.ships.get(order.unit):
                marker = _from_ship(table, ship, ship.system(order.launcher), at)
            else:
                marker = _from_group(table, table.groups[order.unit], order.launcher, at)
            table.salvoes[marker.tag] = marker
            if isinstance(order, FireMissile) and isinstance(order.aim, str):
                missions[marker.tag] = Mission(task="close", target=order.aim)
            record.tell(SalvoPlaced(order.unit, marker.tag, marker.at, marker.type))
    return missions


def _launch_group(table: Table, ship: Ship, group: Group) -> None:
    """Its velocity is the carrier's, plus the distance that it is thrown (MOV-2)."""
    throw = table.options.launch_distance
    group.status = "flying"
    group.heading = ship.course * 30 % 360
    group.at = travel(ship.at, group.heading, throw)
    group.velocity = ship.velocity + throw
    group.wake = []


def _marker(table: Table, unit: Ship | Group, letter: str, at: Point, size: int) -> Salvo:
    prefix = table.sides[unit.side].letter + letter
    number = 1 + sum(tag.rstrip("0123456789") == prefix for tag in table.salvoes)
    return Salvo(tag=f"{prefix}{number}", side=unit.side, ship=unit.tag, at=at, size=size, strength=size)


def _from_ship(table: Table, ship: Ship, launcher: System, at: Point) -> Salvo:
    launcher.fire()
    if launcher.kind == "plasma":
        launcher.ready_turn = table.turn + 2
        return _marker(table, ship, "P", at, launcher.rating).model_copy(update={"type": "bolt"})
    if launcher.kind == "missile":
        side = table.sides[ship.side]
        side.missiles += 1
        flight = {"type": "missile", "course": ship.course, "last_turn": table.turn + MISSILE_TURNS - 1}
        return _marker(table, ship, "M", ship.at, 1).model_copy(
            update=flight | {"tag": f"{side.letter}M{side.missiles}"}
        )
    feed = magazine(ship, launcher)
    feed.loads, feed.extended = draw((feed.loads, feed.extended), distance(ship.at, at)) or (0, 0)
    return _marker(table, ship, "S", at, SALVO_SIZE)


def _from_group(table: Table, group: Group, store: str, at: Point) -> Salvo:
    """One missile a fighter, as the group's attack for the turn (ORD-1, ORD-8)."""
    group.spend(store)
    return _marker(table, group, "S", at, group.strength).model_copy(update={"warhead": STORES[store].warhead})
