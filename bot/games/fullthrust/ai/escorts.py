"""Step 2C: interceptors hunt raiders or guard ships, and plain groups escort attack fighters."""

import math
from collections.abc import Sequence

from bot.core.orders import Doctrine
from bot.games.fullthrust.ai.raids import Raid, Raids, can_reach
from bot.games.fullthrust.ai.values import dogfight_advantage, preference
from bot.games.fullthrust.rules.flight import JOINING_RANGE, STAY, flight_limits
from bot.games.fullthrust.state import Mission, Table
from bot.games.fullthrust.units import Group, Ship

Missions = dict[str, Mission]


def assign_interceptors(
    table: Table, hunters: Sequence[Group], rivals: Sequence[Group], given: Missions, doctrine: Doctrine
) -> Missions:
    """Send each after a different raider that it can catch and beat, or else to guard the likeliest target."""
    if not hunters:
        return {}
    fleet = table.flying_ships(hunters[0].side)
    raiders = [group for group in rivals if group.role != "interceptor" and not group.dogfight]
    threat = next(Raids(table).best_first(raiders, fleet), None)
    hunted = {mission.target for mission in given.values() if mission.task == "close"}
    unhunted = [group for group in raiders if not (group.charge or group.tag in hunted)]
    missions, roles = {}, escort_roles(given)
    for group in hunters:
        ward = threat.target if threat and _can_join(table, group, threat.target) else None
        # The initiative winner's groups follow last, and are surer to catch their targets (MOV-6).
        may_hunt = not ward or table.initiative[:1] == [group.side]
        if may_hunt and (target := _best_to_hunt(table, group, unhunted, threat, doctrine)):
            unhunted = [other for other in unhunted if other is not target]
            missions[group.tag] = Mission(task="close", target=target.tag)
        elif fleet and (group.tag, "charge") not in roles:
            if not ward:
                near = [ship for ship in fleet if _can_join(table, group, ship)]
                ward = max(near or fleet, key=lambda ship: ship.points)
            missions[group.tag] = Mission(task="escort", target=ward.tag)
        else:
            missions[group.tag] = STAY
    return missions


def _can_join(table: Table, group: Group, ship: Ship) -> bool:
    return ship.tag == group.charge or can_reach(table, group, ship, JOINING_RANGE)


def _best_to_hunt(
    table: Table, hunter: Group, raiders: Sequence[Group], threat: Raid | None, doctrine: Doctrine
) -> Group | None:
    """The best raider that it can catch and beat. Those in the enemy's likeliest raid are met at its target."""
    _, reach = flight_limits(hunter, table.options)
    heading_for = {group.tag: threat.target.at for group in threat.groups} if threat else {}
    catchable = [other for other in raiders if math.dist(hunter.at, heading_for.get(other.tag, other.at)) <= reach]
    advantages = {other.tag: dogfight_advantage(hunter, other) for other in catchable}

    def ranking(other: Group) -> tuple[float, float]:
        return preference(doctrine, hunter, other), other.strength * advantages[other.tag]

    return max((other for other in catchable if advantages[other.tag] > 1), key=ranking, default=None)


def assign_escorts(table: Table, groups: Sequence[Group], rivals: Sequence[Group], given: Missions) -> Missions:
    """Give each attack group a plain group as its escort, since attack fighters cannot defend themselves."""
    if all(group.role == "attack" for group in rivals):
        return {}
    missions: Missions = {}
    roles = escort_roles(given)
    plain = [group for group in groups if group.role == "standard" and not group.heavy]
    plain = [group for group in plain if (group.tag, "charge") not in roles]
    for charge in (group for group in groups if group.role == "attack"):
        if escort := next((group for group in plain if math.dist(group.at, charge.at) <= JOINING_RANGE), None):
            plain = [group for group in plain if group is not escort]
            missions[escort.tag] = Mission(task="escort", target=charge.tag)
    return missions


def escort_roles(missions: Missions) -> set[tuple[str | None, str]]:
    """Which units are escorts and which are charges already, as an escort cannot itself be a charge (MOV-3)."""
    pairs = [(tag, mission.target) for tag, mission in missions.items() if mission.task == "escort"]
    return {(escort, "escort") for escort, _ in pairs} | {(charge, "charge") for _, charge in pairs}
