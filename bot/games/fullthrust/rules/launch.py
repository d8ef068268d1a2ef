"""Step 2A: fighters and salvoes leave before the ships move (SEQ-4)."""

from collections.abc import Sequence

from bot.core.orders import Order
from bot.core.pictures import Point
from bot.games.fullthrust.events import Launched, SalvoPlaced
from bot.games.fullthrust.geometry import Mu, travel
from bot.games.fullthrust.orders import FireSalvo, Launch
from bot.games.fullthrust.rules.movement import coasting
from bot.games.fullthrust.rules.play import Record
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units import Group, Salvo, Ship

SALVO_RANGE: Mu = 24


def ready_groups(table: Table, ship: Ship) -> list[Group]:
    return [group for group in table.aboard(ship) if group.ready_turn is not None and group.ready_turn <= table.turn]


def loaded_launchers(ship: Ship) -> list[System]:
    """Launching needs a working fire control, which stays free for later fire."""
    if not ship.working("fcs"):
        return []
    return [launcher for launcher in ship.working("salvo") if ship.system(launcher.magazine or "").loads]


def has_choice(table: Table, ship: Ship) -> bool:
    return bool(ship.thrust or ready_groups(table, ship) or loaded_launchers(ship))


def aim_point(table: Table, aim: str | Point) -> Point:
    """A salvo aimed at a ship goes where that ship would be if it coasted."""
    return coasting(table.ships[aim]) if isinstance(aim, str) else aim


def launch(record: Record, orders: Sequence[Order]) -> None:
    table = record.table
    for order in orders:
        if isinstance(order, Launch) and order.groups:
            for tag in order.groups:
                _launch_group(table, table.ships[order.unit], table.groups[tag])
            record.tell(Launched(order.unit, order.groups))
        elif isinstance(order, FireSalvo) and order.aim is not None and order.launcher:
            salvo = _place_salvo(table, table.ships[order.unit], order.launcher, aim_point(table, order.aim))
            record.tell(SalvoPlaced(order.unit, salvo.tag, salvo.at))


def _launch_group(table: Table, ship: Ship, group: Group) -> None:
    """Its velocity is the carrier's, plus the distance that it is thrown (MOV-2)."""
    throw = table.options.launch_distance
    group.status = "flying"
    group.heading = ship.course * 30 % 360
    group.at = travel(ship.at, group.heading, throw)
    group.velocity = ship.velocity + throw
    group.wake = []


def _place_salvo(table: Table, ship: Ship, launcher: str, at: Point) -> Salvo:
    ship.system(ship.system(launcher).magazine or "").loads -= 1
    number = 1 + sum(salvo.side == ship.side for salvo in table.salvoes.values())
    salvo = Salvo(tag=f"{table.sides[ship.side].letter}S{number}", side=ship.side, ship=ship.tag, at=at)
    table.salvoes[salvo.tag] = salvo
    return salvo
