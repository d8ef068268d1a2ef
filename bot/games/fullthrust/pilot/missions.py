"""Step 2C: interceptors hunt or guard, some groups escort, and the rest strike together or wait out of range."""

import math
from collections.abc import Iterator, Sequence

from bot.core.game import Question
from bot.core.orders import Doctrine, Order
from bot.games.fullthrust.orders import Fly
from bot.games.fullthrust.pilot.strikes import Raid, Raids, can_reach
from bot.games.fullthrust.pilot.topics import TARGET
from bot.games.fullthrust.pilot.values import appeal, boxes, edge
from bot.games.fullthrust.rules.flight import JOINING_RANGE, STAY, envelope, free_hangars, plan_flight, suits
from bot.games.fullthrust.rules.gun_pools import BEAM_BAND
from bot.games.fullthrust.rules.movement import coasting
from bot.games.fullthrust.rules.pools import FIGHTER_BAND
from bot.games.fullthrust.rules.salvoes import radius
from bot.games.fullthrust.state import Mission, Table, View
from bot.games.fullthrust.units import Group, Ship

WAITING_RANGE = 2 * BEAM_BAND + 1  # just beyond a class-2 beam
BRAKING_RANGE = BEAM_BAND + 1  # just beyond a class-1 beam
Missions = dict[str, Mission]


def assign_missions(question: Question[View], *, rethink: bool) -> Iterator[Order]:
    """A person's mission stands until they change it (MOV-5). The computer thinks again each turn."""
    table, side = question.view.table, question.view.side
    missions = {line.unit: line.mission for line in question.written if isinstance(line, Fly)}
    ships = [ship for ship in table.fleet() if ship.side != side]
    for missile in (table.salvoes[tag] for tag in question.units if tag in table.salvoes):
        standing = question.view.sealed.missions.get(missile.tag)
        if not (standing and table.live(standing.target)):
            standing = Mission(task="close", target=min(ships, key=lambda ship: math.dist(missile.at, ship.at)).tag)
        missions.setdefault(missile.tag, standing)
    free = []
    for group in (table.groups[tag] for tag in question.units if tag not in missions):
        standing = question.view.sealed.missions.get(group.tag)
        if group.dogfight and not group.exhausted:
            missions[group.tag] = STAY
        elif standing and not rethink and _still_serves(table, group, standing, missions):
            missions[group.tag] = standing
        elif _spent(group):
            missions[group.tag] = _land(table, group)
        else:
            free.append(group)
    rivals = [group for group in table.wings() if group.side != side]
    missions |= _defend(table, [group for group in free if group.role == "interceptor"], rivals, missions)
    strikers = [group for group in free if group.role != "interceptor"]
    escorts = _escorts(table, strikers, rivals, missions)
    missions |= _strike(table, strikers, _clear_of_plasma(table, ships) or ships, question.doctrine) | escorts
    yield from (Fly(tag, missions[tag]) for tag in question.units)


def _clear_of_plasma(table: Table, ships: Sequence[Ship]) -> list[Ship]:
    """A burst would kill the fighters that went in after the others."""
    bolts, danger = [each for each in table.markers() if each.type == "bolt"], radius(table, "bolt") + FIGHTER_BAND
    return [ship for ship in ships if all(math.dist(bolt.at, ship.at) > danger for bolt in bolts)]


def _spent(group: Group) -> bool:
    return group.broken or (group.exhausted and not group.stores)


def _still_serves(table: Table, group: Group, mission: Mission, others: Missions) -> bool:
    target = table.live(mission.target)
    if mission.task == "land":
        return isinstance(target, Ship) and bool(target.working("hangar"))
    if _spent(group) or mission.provisional:
        return False
    if mission.task == "escort" and _escorting(others) & {(mission.target, "escort"), (group.tag, "charge")}:
        return False
    return mission.target is None or target is not None


def _escorting(missions: Missions) -> set[tuple[str | None, str]]:
    """Who has which part already, as an escort cannot itself be a charge (MOV-3)."""
    pairs = [(tag, mission.target) for tag, mission in missions.items() if mission.task == "escort"]
    return {(escort, "escort") for escort, _ in pairs} | {(charge, "charge") for _, charge in pairs}


def _land(table: Table, group: Group) -> Mission:
    decks = [ship for ship in table.fleet(group.side) if free_hangars(table, ship) and suits(table, group, ship)]
    deck = min(decks, key=lambda ship: math.dist(group.at, ship.at), default=None)
    return Mission(task="land", target=deck.tag) if deck else STAY


def _defend(table: Table, hunters: Sequence[Group], rivals: Sequence[Group], given: Missions) -> Missions:
    """Each takes a different raider that it can catch and beat, or else guards the ship that they would go for."""
    if not hunters:
        return {}
    fleet = table.fleet(hunters[0].side)
    raiders = [group for group in rivals if group.role != "interceptor" and not group.dogfight]
    threat = Raids(table).best(raiders, fleet)
    missions, taken = {}, _escorting(given)
    for group in hunters:
        reach = envelope(group, table.options)[1]
        prey = [
            other
            for other in raiders
            if not other.charge
            and edge(group, other) > 1
            and math.dist(group.at, threat.target.at if threat and other in threat.groups else other.at) <= reach
        ]
        wards = [ship for ship in fleet if can_reach(table, group, ship, JOINING_RANGE) or ship.tag == group.charge]
        ward = threat.target if threat and threat.target in wards else None
        # The initiative winner's groups follow last, and are the surer of their prey (MOV-6).
        if prey and not (ward and table.initiative[:1] != [group.side]):
            quarry = max(prey, key=lambda other: other.strength * edge(group, other))
            raiders.remove(quarry)
            missions[group.tag] = Mission(task="close", target=quarry.tag)
        elif fleet and (group.tag, "charge") not in taken:
            ward = ward or max(wards or fleet, key=lambda ship: ship.points)
            missions[group.tag] = Mission(task="escort", target=ward.tag)
        else:
            missions[group.tag] = STAY
    return missions


def _escorts(table: Table, groups: Sequence[Group], rivals: Sequence[Group], given: Missions) -> Missions:
    """Attack fighters cannot defend themselves, so each takes a plain group along, to fire beside it."""
    if all(group.role == "attack" for group in rivals):
        return {}
    missions: Missions = {}
    plain = [group for group in groups if group.role == "standard" and not group.heavy]
    plain = [group for group in plain if (group.tag, "charge") not in _escorting(given)]
    for charge in (group for group in groups if group.role == "attack"):
        if escort := next((group for group in plain if math.dist(group.at, charge.at) <= JOINING_RANGE), None):
            plain.remove(escort)
            missions[escort.tag] = Mission(task="escort", target=charge.tag)
    return missions


def _strike(table: Table, groups: Sequence[Group], ships: Sequence[Ship], doctrine: Doctrine) -> Missions:
    if not ships:
        return {group.tag: STAY for group in groups}
    missions, raids = {}, Raids(table)
    for group in groups:
        if doctrine.on(TARGET, group.tag) != "best":
            target = max(ships, key=lambda ship: appeal(doctrine, group, ship, 1))
            if can_reach(table, group, target):
                missions[group.tag] = _attack(table, group, raids.on(target, [group]))
            else:
                missions[group.tag] = _approach(table, group, target)
    left = list(ships)
    while best := raids.best([group for group in groups if group.tag not in missions], left):
        if best.value <= 0:
            break
        missions |= {group.tag: _attack(table, group, best) for group in best.groups}
        left = [ship for ship in left if ship is not best.target]
    for group in groups:
        if group.tag not in missions:
            missions[group.tag] = _approach(table, group, min(ships, key=lambda ship: math.dist(group.at, ship.at)))
    return missions


def _attack(table: Table, group: Group, plan: Raid) -> Mission:
    """Heavy fighters can stand point blank, where 6s wreck systems. The rest keep all their dice at 2 mu."""
    ship = plan.target
    if group.heavy and ship.working("fcs") and plan.damage < 1.5 * boxes(ship) and can_reach(table, group, ship, 0):
        return Mission(task="close", target=ship.tag)
    return Mission(task="standoff", target=ship.tag, range=FIGHTER_BAND)


def _approach(table: Table, group: Group, ship: Ship) -> Mission:
    """Wait outside the guns, unless that would leave it too slow ever to cross them."""
    if math.dist(group.at, ship.at) < envelope(group, table.options)[0] - FIGHTER_BAND:
        # It must overshoot (MOV-4). A short run back in leaves it slow enough to strike every turn.
        return Mission(task="standoff", target=ship.tag, range=BRAKING_RANGE, provisional=True)
    wait = Mission(task="standoff", target=ship.tag, range=WAITING_RANGE, provisional=True)
    flight = plan_flight(table, group, wait)
    reach = envelope(group.model_copy(update={"velocity": flight.velocity}), table.options)[1] + FIGHTER_BAND
    if flight.shortfall or can_reach(table, group, ship) or math.dist(flight.to, coasting(ship)) <= reach:
        return wait
    return Mission(task="standoff", target=ship.tag, range=FIGHTER_BAND)
