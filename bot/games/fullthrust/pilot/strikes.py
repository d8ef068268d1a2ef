"""Which ship a wing should strike. Point defence fires first, so groups go in together or not at all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.fullthrust.geometry import CONTACT
from bot.games.fullthrust.pilot.values import boxes, worth
from bot.games.fullthrust.rules.flight import envelope
from bot.games.fullthrust.rules.point_defence import PD_RADIUS, pd_mounts
from bot.games.fullthrust.rules.pools import FIGHTER_BAND, fighter_pool, store_pool
from bot.games.fullthrust.rules.salvoes import SEEKING_RANGE
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Ship

KILLS_A_DIE = 0.8
SALVO_DRAWS = 4  # the dice that a salvo takes away from the fighters
MARGIN = 1.2  # of the damage that would just destroy a ship, against poor dice


@dataclass(frozen=True, slots=True)
class Raid:
    target: Ship
    groups: list[Group]
    damage: float
    value: float  # in points, less the fighters that it should lose


def can_reach(table: Table, group: Group, ship: Ship, within: float = FIGHTER_BAND) -> bool:
    least, most = envelope(group, table.options)
    return least - within <= math.dist(group.at, ship.at) <= most + within


def flak(table: Table, ship: Ship) -> float:
    """The fighters that an attack on it should lose to point defence."""
    near = [other for other in table.fleet(ship.side) if math.dist(other.at, ship.at) <= PD_RADIUS]
    dice = sum({"pds": 1, "scattergun": 2}.get(mount.kind, 0.5) for other in near for mount in pd_mounts(other))
    dice += sum(escort.strength for escort in table.escorts(ship))
    salvoes = sum(each.side != ship.side and math.dist(each.at, ship.at) <= SEEKING_RANGE for each in table.markers())
    return KILLS_A_DIE * max(0, dice - SALVO_DRAWS * salvoes)


def raid(table: Table, groups: Sequence[Group], ship: Ship, losses: float) -> Raid:
    strength = sum(group.strength for group in groups)
    lost = min(1, losses / strength)
    damage = (1 - lost) * sum(_punch(table, group, ship) for group in groups)
    cost = lost * sum(group.strength * group.points_each for group in groups)
    return Raid(ship, list(groups), damage, worth(ship, damage) - cost)


def _punch(table: Table, group: Group, ship: Ship) -> float:
    pools = [
        fighter_pool(group, ship, CONTACT, table.options),
        *(store_pool(group, name, ship, FIGHTER_BAND) for name in group.stores),
    ]
    return max((pool.mean for pool in pools if pool), default=0)


def best_raid(table: Table, groups: Sequence[Group], ships: Sequence[Ship], flaks: dict[str, float]) -> Raid | None:
    """The best that can be made this turn. `flaks` remembers each ship's, between calls."""
    raids = []
    for ship in ships:
        able = sorted(
            (group for group in groups if can_reach(table, group, ship)), key=lambda group: math.dist(group.at, ship.at)
        )
        if able:
            if ship.tag not in flaks:
                flaks[ship.tag] = flak(table, ship)
            raids.append(_enough(table, able, ship, flaks[ship.tag]))
    return max(raids, key=lambda each: each.value, default=None)


def _enough(table: Table, groups: Sequence[Group], ship: Ship, losses: float) -> Raid:
    """No more groups than should destroy it, so that the rest keep their ordnance for another ship."""
    for number in range(1, len(groups)):
        if (plan := raid(table, groups[:number], ship, losses)).damage >= MARGIN * boxes(ship):
            return plan
    return raid(table, groups, ship, losses)
