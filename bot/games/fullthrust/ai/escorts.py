"""Step 2C: interceptors hunt raiders or guard ships, and plain groups escort attack fighters."""

import math
from collections.abc import Sequence

from bot.core.orders import Doctrine
from bot.games.fullthrust.ai.raids import Raids, can_reach
from bot.games.fullthrust.ai.values import dogfight_advantage, preference
from bot.games.fullthrust.rules.flight import JOINING_RANGE, STAY, flight_limits
from bot.games.fullthrust.state import Mission, Table
from bot.games.fullthrust.units import Group

Missions = dict[str, Mission]


def assign_interceptors(
    table: Table, hunters: Sequence[Group], rivals: Sequence[Group], given: Missions, doctrine: Doctrine
) -> Missions:
    """Send each after a different raider that it can catch and beat, or else to guard the likeliest target."""
    if not hunters:
        return {}
    fleet = table.flying_ships(hunters[0].side)
    raiders = [group for group in rivals if group.role != "interceptor" and not group.dogfight]
    threat = Raids(table).best(raiders, fleet)
    missions, taken = {}, escort_roles(given)
    hunted = {mission.target for mission in given.values() if mission.task == "close"}
    for group in hunters:
        reach = flight_limits(group, table.options)[1]
        catchable = [
            other
            for other in raiders
            if not (other.charge or other.tag in hunted)
            and dogfight_advantage(group, other) > 1
            and math.dist(group.at, threat.target.at if threat and other in threat.groups else other.at) <= reach
        ]
        wards = [ship for ship in fleet if can_reach(table, group, ship, JOINING_RANGE) or ship.tag == group.charge]
        ward = threat.target if threat and threat.target in wards else None
        # The initiative winner's groups follow last, and are the surer of their prey (MOV-6).
        if catchable and not (ward and table.initiative[:1] != [group.side]):
            target = max(
                catchable,
                key=lambda other: (
                    preference(doctrine, group, other),
                    other.strength * dogfight_advantage(group, other),
                ),
            )
            hunted.add(target.tag)
            missions[group.tag] = Mission(task="close", target=target.tag)
        elif fleet and (group.tag, "charge") not in taken:
            ward = ward or max(wards or fleet, key=lambda ship: ship.points)
            missions[group.tag] = Mission(task="escort", target=ward.tag)
        else:
            missions[group.tag] = STAY
    return missions


def assign_escorts(table: Table, groups: Sequence[Group], rivals: Sequence[Group], given: Missions) -> Missions:
    """Give each attack group a plain group as its escort, since attack fighters cannot defend themselves."""
    if all(group.role == "attack" for group in rivals):
        return {}
    missions: Missions = {}
    plain = [group for group in groups if group.role == "standard" and not group.heavy]
    plain = [group for group in plain if (group.tag, "charge") not in escort_roles(given)]
    for charge in (group for group in groups if group.role == "attack"):
        if escort := next((group for group in plain if math.dist(group.at, charge.at) <= JOINING_RANGE), None):
            plain.remove(escort)
            missions[escort.tag] = Mission(task="escort", target=charge.tag)
    return missions


def escort_roles(missions: Missions) -> set[tuple[str | None, str]]:
    """Which units are escorts and which are charges already, as an escort cannot itself be a charge (MOV-3)."""
    pairs = [(tag, mission.target) for tag, mission in missions.items() if mission.task == "escort"]
    return {(escort, "escort") for escort, _ in pairs} | {(charge, "charge") for _, charge in pairs}
