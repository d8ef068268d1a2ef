"""Step 2C: interceptors hunt or guard, some groups escort, and the rest strike together or wait out of range."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.game import Question
from bot.core.orders import Doctrine, Order
from bot.games.fullthrust.ai.escorts import Missions, assign_escorts, assign_interceptors, escort_roles
from bot.games.fullthrust.ai.missile_missions import missile_missions
from bot.games.fullthrust.ai.raids import Raid, Raids, can_reach
from bot.games.fullthrust.ai.topics import TARGET
from bot.games.fullthrust.ai.values import boxes_left, target_ranking
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.draft import lines_of
from bot.games.fullthrust.orders.intercept import Intercept
from bot.games.fullthrust.orders.mission import Fly
from bot.games.fullthrust.registry import FIRE_CONTROLS, HANGARS
from bot.games.fullthrust.rules.flight import STAY, can_carry, flight_limits, free_hangars, plan_flight
from bot.games.fullthrust.rules.gun_pools import BEAM_BAND
from bot.games.fullthrust.rules.movement import coasting
from bot.games.fullthrust.rules.ordnance import radius
from bot.games.fullthrust.rules.pools import FIGHTER_BAND
from bot.games.fullthrust.state import Mission, Table, View
from bot.games.fullthrust.units import Group, Ship

WAITING_RANGE = 2 * BEAM_BAND + 1  # just beyond a class-2 beam
BRAKING_RANGE = BEAM_BAND + 1  # just beyond a class-1 beam


def assign_missions(question: Question[View], *, rethink: bool) -> Iterator[Order]:
    """A mission for each group and missile. A standing one is kept (MOV-5), unless the pilot is to `rethink`."""
    table, side = question.view.table, question.view.side
    missions = {line.unit: line.mission for line in question.written if isinstance(line, Fly)}
    ships = [ship for ship in table.flying_ships() if ship.side != side]
    missions |= missile_missions(question, missions, ships)
    free = []
    for group in (table.groups[tag] for tag in question.units if tag not in missions):
        standing = question.view.sealed.missions.get(group.tag)
        if group.dogfight and not group.exhausted:
            missions[group.tag] = STAY
        elif standing and not rethink and _still_serves(table, group, standing, missions):
            missions[group.tag] = standing
        elif wanted := _for_later_line(table, group, lines_of(question.later, group)):
            missions[group.tag] = wanted
        elif _needs_rearming(group):
            missions[group.tag] = _land(table, group)
        else:
            free.append(group)
    rivals = [group for group in table.flying_groups() if group.side != side]
    hunters = [group for group in free if group.role == "interceptor"]
    missions |= assign_interceptors(table, hunters, rivals, missions, question.doctrine)
    strikers = [group for group in free if group.role != "interceptor"]
    escorts = assign_escorts(table, strikers, rivals, missions)
    targets = _clear_of_plasma(table, ships) or ships
    missions |= _strike(_raids_under_way(table, missions), strikers, targets, question.doctrine) | escorts
    yield from (Fly(tag, missions[tag]) for tag in question.units)


def _for_later_line(table: Table, group: Group, lines: Sequence[Order]) -> Mission | None:
    """The mission that lets a group follow what its player has written for a later step."""
    for line in lines:
        if isinstance(line, Defend | Intercept) and group.charge:
            return Mission(task="escort", target=group.charge)
        if isinstance(line, Dogfight) and table.live(line.targets[0]):
            return Mission(task="close", target=line.targets[0])
        if isinstance(line, Strike) and table.live(line.target):
            if line.close:
                return Mission(task="close", target=line.target)
            return Mission(task="standoff", target=line.target, range=FIGHTER_BAND)
    return None


def _raids_under_way(table: Table, missions: Missions) -> Raids:
    """The raids that the written and standing missions already make."""
    raids = Raids(table)
    for tag, mission in missions.items():
        group, ship = table.groups.get(tag), table.live(mission.target)
        striking = mission.task in ("close", "standoff") and mission.range <= FIGHTER_BAND
        if striking and group and isinstance(ship, Ship) and can_reach(table, group, ship):
            raids.send(ship, [group])
    return raids


def _clear_of_plasma(table: Table, ships: Sequence[Ship]) -> list[Ship]:
    """The ships that are not near a plasma bolt, whose burst would kill the fighters that attacked them."""
    bolts, danger = (
        [each for each in table.flying_markers() if each.type == "bolt"],
        radius(table, "bolt") + FIGHTER_BAND,
    )
    return [ship for ship in ships if all(math.dist(bolt.at, ship.at) > danger for bolt in bolts)]


def _needs_rearming(group: Group) -> bool:
    return group.broken or (group.exhausted and not group.stores)


def _still_serves(table: Table, group: Group, mission: Mission, others: Missions) -> bool:
    """Whether a standing mission can still be flown, and is still of use."""
    target = table.live(mission.target)
    if mission.task == "land":
        return isinstance(target, Ship) and bool(target.working(HANGARS))
    if _needs_rearming(group) or mission.provisional:
        return False
    if mission.task == "escort" and escort_roles(others) & {(mission.target, "escort"), (group.tag, "charge")}:
        return False
    return mission.target is None or target is not None


def _land(table: Table, group: Group) -> Mission:
    """Land on the nearest carrier that has room, or else stay."""
    carriers = [
        ship for ship in table.flying_ships(group.side) if free_hangars(table, ship) and can_carry(table, group, ship)
    ]
    carrier = min(carriers, key=lambda ship: math.dist(group.at, ship.at), default=None)
    return Mission(task="land", target=carrier.tag) if carrier else STAY


def _strike(raids: Raids, groups: Sequence[Group], ships: Sequence[Ship], doctrine: Doctrine) -> Missions:
    """Send groups at the targets that their doctrine names, then on the best raids, and the rest to approach."""
    if not ships:
        return {group.tag: STAY for group in groups}
    missions, table = {}, raids.table
    for group in groups:
        if doctrine.on(TARGET, group.tag) != "best":
            target = max(ships, key=lambda ship: (not raids.has_enough(ship), target_ranking(doctrine, group, ship, 1)))
            if can_reach(table, group, target):
                missions[group.tag] = _attack(table, group, raids.on(target, [group]))
                raids.send(target, [group])
            else:
                missions[group.tag] = _approach(table, group, target)
    for raid in raids.best_first([group for group in groups if group.tag not in missions], ships):
        if raid.value <= 0:
            break
        missions |= {group.tag: _attack(table, group, raid) for group in raid.groups}
    for group in groups:
        if group.tag not in missions:
            missions[group.tag] = _approach(table, group, min(ships, key=lambda ship: math.dist(group.at, ship.at)))
    return missions


def _attack(table: Table, group: Group, raid: Raid) -> Mission:
    """The mission for a raid. Heavy fighters close, where 6s wreck systems. The rest keep all their dice at 2 mu."""
    ship = raid.target
    if (
        group.heavy
        and ship.working(FIRE_CONTROLS)
        and raid.damage < 1.5 * boxes_left(ship)
        and can_reach(table, group, ship, 0)
    ):
        return Mission(task="close", target=ship.tag)
    return Mission(task="standoff", target=ship.tag, range=FIGHTER_BAND)


def _approach(table: Table, group: Group, ship: Ship) -> Mission:
    """The mission towards a ship: wait outside its guns, unless that would leave the group too slow to cross them."""
    if math.dist(group.at, ship.at) < flight_limits(group, table.options)[0] - FIGHTER_BAND:
        # It must overshoot (MOV-4). A short run back in leaves it slow enough to strike every turn.
        return Mission(task="standoff", target=ship.tag, range=BRAKING_RANGE, provisional=True)
    wait = Mission(task="standoff", target=ship.tag, range=WAITING_RANGE, provisional=True)
    flight = plan_flight(table, group, wait)
    reach = flight_limits(replace(group, velocity=flight.velocity), table.options)[1] + FIGHTER_BAND
    if flight.shortfall or can_reach(table, group, ship) or math.dist(flight.to, coasting(ship)) <= reach:
        return wait
    return Mission(task="standoff", target=ship.tag, range=FIGHTER_BAND)
