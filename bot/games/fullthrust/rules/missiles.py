"""More Thrust missiles fly in 2C (SEQ-6), and declare their attacks in 3A."""

import math

from bot.core.pictures import Point
from bot.games.fullthrust.events import Flew
from bot.games.fullthrust.geometry import arcs_to, distance, travel, turned
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.ordnance import SEEKING_RANGE
from bot.games.fullthrust.state import Mission, Table
from bot.games.fullthrust.units import Marker, Ship
lazy from bot.games.fullthrust.orders.mission import Fly

MISSILE_MOVE = 18


def missiles(table: Table, side: str | None = None) -> list[Marker]:
    return [marker for marker in table.flying_markers(side) if marker.type == "missile"]


def _can_attack(at: Point, course: int, target: Point) -> bool:
    return distance(at, target) <= SEEKING_RANGE and arcs_to(at, course, target) != ("A",)


def missile_targets(table: Table, missile: Marker) -> list[Ship]:
    """Enemy ships within 6 mu, and not in its rear arc."""
    return [
        ship
        for ship in table.flying_ships()
        if ship.side != missile.side and _can_attack(missile.at, missile.course, ship.at)
    ]


def plan_missile(table: Table, missile: Marker, mission: Mission | None) -> tuple[list[Point], int]:
    """The path that ends nearest its target, and its new course. It flies up to 18 mu, turning once half-way."""
    target = table.live(mission.target) if mission else None
    paths = []
    for turn in (0, -1, 1, -2, 2):
        for length in range(MISSILE_MOVE, -1, -1):
            middle, course = travel(missile.at, missile.course * 30, length / 2), turned(missile.course, turn)
            paths.append(([missile.at, middle, travel(middle, course * 30, length / 2)], course))
    if target is None:
        return paths[0]
    goal = target.at
    return min(
        paths, key=lambda path: (not _can_attack(path[0][-1], path[1], goal), round(math.dist(path[0][-1], goal), 2))
    )


def fly_missile(table: Table, missile: Marker, mission: Mission | None) -> None:
    missile.wake, missile.course = plan_missile(table, missile, mission)
    missile.at = missile.wake[-1]


def retarget(context: StepContext) -> None:
    for order in context.given(Fly):
        if missile := context.table.markers.get(order.unit):
            context.sealed[missile.side].missions[missile.tag] = order.mission


def fly_missiles(context: StepContext) -> None:
    for missile in missiles(context.table):
        fly_missile(context.table, missile, context.sealed[missile.side].missions.get(missile.tag))
        context.tell(Flew(missile.tag, missile.at, round(2 * distance(*missile.wake[:2])), None))
