"""Step 2C: fighters fly their missions."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bot.core.pictures import Point
from bot.core.viewers import only
from bot.games.fullthrust.events import FellShort, Flew, Landed, Reabsorbed
from bot.games.fullthrust.geometry import Mu, bearing, distance, travel
from bot.games.fullthrust.options import Options
from bot.games.fullthrust.registry import HANGARS
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.notices import not_followed
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.rules.setup import full_factors
from bot.games.fullthrust.state import Mission, Table
from bot.games.fullthrust.units import Group, Marker, Ship
from bot.games.fullthrust.units.systems import System
lazy from bot.games.fullthrust.orders.mission import Fly

JOINING_RANGE: Mu = 3
STAY = Mission(task="stay")
REARM_TURNS = {1: None, 6: 1}  # until a landed group may launch, by the roll; None is never
USUAL_REARM_TURNS = 2  # on any other roll, and in a preview, whose dice score nothing
Obstacle = Literal["velocity", "escort", "thrust", "hangar", "rate"]
OBSTACLES: dict[Obstacle, str] = {
    "velocity": "can't match its velocity yet",
    "escort": "an escort can't have an escort",
    "thrust": "the carrier used thrust this turn",
    "hangar": "the carrier has no free hangar",
    "rate": "the carrier can recover no more this turn",
}


@dataclass(frozen=True, slots=True)
class FlightPlan:
    """Where a mission would take a group."""

    to: Point
    velocity: float
    shortfall: Mu = 0
    joins: Ship | Group | None = None  # what it escorts, or lands on
    obstacle: Obstacle | None = None  # why it cannot join, however near it gets
    too_fast: bool = False  # it cannot slow enough, so any shortfall is an overshoot


def flight_limits(group: Group, options: Options) -> tuple[Mu, Mu]:
    """The shortest and longest flights open to it (MOV-1, MOV-4, MOV-8)."""
    if options.fighter_movement == "fixed":
        return (0, 36) if group.fast else (0, 24)
    return max(0, group.velocity - group.thrust), group.velocity + group.thrust


def plan_flight(table: Table, group: Group, mission: Mission) -> FlightPlan:
    """The legal point that best meets the mission (MOV-5). Without one, it slows as fast as it can."""
    target = table.live(mission.target)
    goal = target.at if target else mission.point or group.at
    if target and target.tag == group.charge and mission.task == "escort" and not isinstance(target, Marker):
        return FlightPlan(goal, target.velocity, joins=target)
    wanted = mission.range if target else 0
    least, most = flight_limits(group, table.options)
    to = _nearest_to_ring(group, goal, wanted, least, most)
    too_fast = least > abs(distance(group.at, goal) - wanted)
    flown, gap = distance(group.at, to), distance(to, goal)
    if mission.task not in ("escort", "land") or target is None or isinstance(target, Marker):
        return FlightPlan(to, flown, round(abs(gap - wanted), 2), too_fast=too_fast)
    obstacle = _obstacle(table, group, target, landing=mission.task == "land")
    if gap <= JOINING_RANGE and not obstacle:
        return FlightPlan(goal, target.velocity, joins=target)
    return FlightPlan(to, flown, round(max(0, gap - JOINING_RANGE), 2), obstacle=obstacle, too_fast=too_fast)


def _nearest_to_ring(group: Group, centre: Point, radius: Mu, least: Mu, most: Mu) -> Point:
    gap = math.dist(group.at, centre)
    length = min(most, max(least, abs(gap - radius)))
    if gap < 1e-6 or not length:
        return travel(group.at, group.heading, length)
    # The cosine rule gives the angle off the direct line at which a flight of this length ends on the ring.
    cosine = (gap**2 + length**2 - radius**2) / (2 * gap * length)
    swerve = math.degrees(math.acos(max(-1, min(1, round(cosine, 12)))))
    return travel(group.at, bearing(group.at, centre) + swerve, length)


def _obstacle(table: Table, group: Group, target: Ship | Group, *, landing: bool) -> Obstacle | None:
    """What keeps it from escorting or landing on the target, apart from distance (MOV-3, MOV-7)."""
    if table.options.fighter_movement != "fixed" and round(abs(target.velocity - group.velocity), 2) > group.thrust:
        return "velocity"
    if not landing or isinstance(target, Group):
        return None if may_escort(table, group, target) else "escort"
    if target.thrusted:
        return "thrust"
    if not can_carry(table, group, target) or not free_hangars(table, target):
        return "hangar"
    return None if landing_room(table, target) else "rate"


def may_escort(table: Table, group: Group, charge: Ship | Group) -> bool:
    """Whether it could escort that unit. An escort cannot have an escort (MOV-7)."""
    return not table.escorts(group) and not (isinstance(charge, Group) and charge.charge)


def landing_room(table: Table, ship: Ship) -> int:
    """How many more groups it can recover this turn: one for each two hangars, and each needs one free."""
    rate = math.ceil(len(ship.working(HANGARS)) / 2)
    return max(0, min(rate - ship.recovered, len(free_hangars(table, ship))))


def can_carry(table: Table, group: Group, ship: Ship) -> bool:
    """Whether the ship takes its kind of fighter: drones if it grows them, and crewed fighters if not."""
    return table.ships[group.carrier].traits.grows_drones == ship.traits.grows_drones


def free_hangars(table: Table, ship: Ship) -> list[System]:
    taken = {group.hangar for group in table.aboard(ship)}
    return [hangar for hangar in ship.working(HANGARS) if hangar.label not in taken]


def flying_order(table: Table, missions: Mapping[str, Mission]) -> list[Group]:
    """The order of flight. Followers of a group go last, the initiative loser's first (MOV-6), then escorts."""

    def place(group: Group) -> tuple[int, int, bool, bool]:
        mission = missions.get(group.tag, STAY)
        if mission.target not in table.groups:
            return 0, 0, False, False
        rank = table.initiative.index(group.side) if group.side in table.initiative else 0
        return 1, -rank, mission.task == "escort", group.charge is not None

    return sorted((group for group in table.flying_groups() if group.tag in missions), key=place)


def release_escorts(table: Table, missions: Mapping[str, Mission]) -> None:
    """Free each escort whose mission is no longer to escort its charge (MOV-7)."""
    for tag, mission in missions.items():
        group = table.groups[tag]
        if (mission.task, mission.target) != ("escort", group.charge):
            group.charge = None


def fly(table: Table, group: Group, mission: Mission) -> FlightPlan:
    flight = plan_flight(table, group, mission)
    if distance(group.at, flight.to):
        group.heading = bearing(group.at, flight.to)
    group.wake = [group.at, flight.to]
    group.at = flight.to
    group.velocity = 0 if table.options.fighter_movement == "fixed" else flight.velocity
    group.charge = flight.joins.tag if flight.joins and mission.task == "escort" else None
    if isinstance(flight.joins, Ship) and mission.task == "land":
        group.hangar = free_hangars(table, flight.joins)[0].label
        group.status, group.carrier = "aboard", flight.joins.tag
        flight.joins.recovered += 1
        for escort in table.escorts(group):
            escort.charge = None
    return flight


def fly_missions(context: StepContext) -> None:
    table = context.table
    missions = {
        group.tag: context.sealed[group.side].missions.get(group.tag, STAY)
        for group in table.flying_groups()
        if not group.dogfight
    }
    release_escorts(table, missions)
    for group in flying_order(table, missions):
        mission = missions[group.tag]
        flight = fly(table, group, mission)
        if group.status == "aboard":
            _rearm(context, group)
            continue
        context.tell(Flew(group.tag, group.at, group.velocity, group.charge))
        _report_shortfall(context, group, mission, flight)


def _report_shortfall(context: StepContext, group: Group, mission: Mission, flight: FlightPlan) -> None:
    """Tell its side of a mission not met. Only one that lost its target or was turned away is "not followed"."""
    if (flight.shortfall or flight.obstacle) and mission.task != "stay":
        context.tell(FellShort(group.tag, mission.task, flight.shortfall, flight.obstacle, audience=only(group.side)))
    if mission.target and not context.table.live(mission.target):
        not_followed(context, Fly(group.tag, mission), f"**{mission.target}** was gone by then, so it slowed down.")
    elif flight.obstacle and flight.obstacle != "velocity" and not flight.shortfall:
        why = f"It flew to **{mission.target}**, but {OBSTACLES[flight.obstacle]}."
        not_followed(context, Fly(group.tag, mission), why)


def _rearm(context: StepContext, group: Group) -> None:
    """Roll for when a group that has landed may launch again. Drones are reabsorbed instead."""
    del context.sealed[group.side].missions[group.tag]
    carrier = context.table.ships[group.carrier]
    if carrier.traits.grows_drones:
        carrier.consumed = max(0, carrier.consumed - group.strength)
        group.status = "withdrawn"
        context.tell(Reabsorbed(group.tag, carrier.tag))
        return
    roll = context.roll(D6, "re-arm", group.tag)
    delay = REARM_TURNS.get(roll.score, USUAL_REARM_TURNS)
    group.ready_turn = None if delay is None else context.table.turn + delay
    group.factors, group.used, group.failures = full_factors(group, context.table.options), {}, 0  # ORD-1
    context.tell(Landed(group.tag, group.carrier, roll, group.ready_turn))
