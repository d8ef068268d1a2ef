"""What things are worth, in points, so that unlike targets can be compared."""

import math

from bot.core.orders import Doctrine
from bot.games.fullthrust.ai.topics import TARGET
from bot.games.fullthrust.rules.pools import dogfight_pool
from bot.games.fullthrust.units import Group, Marker, Ship, Unit

MISSILE_POINTS = 11  # 3.5 damage, at about 5 points a box, if it is one of those on target
ATTACK_POINTS = 4  # what a fighter is about to do with its guns
ORDNANCE_POINTS = 15  # what a fighter is about to do with a torpedo, or a pack of missiles


def boxes_left(unit: Unit) -> int:
    """The hull and armour boxes, or the fighters or missiles, that a unit has left to lose."""
    return unit.hull_left + unit.armour - unit.armour_lost if isinstance(unit, Ship) else unit.strength


def worth(target: Unit, hits: float, left: float | None = None) -> float:
    """The points that some hits are worth. `left` is the target's boxes when they land.

    A box of a damaged ship is worth more, which concentrates a fleet's fire.
    """
    left = left or boxes_left(target)
    hits = min(hits, left)
    if isinstance(target, Ship):
        return hits * target.points / (0.85 * left + 0.15 * (target.hull + target.armour))
    if isinstance(target, Marker):
        return hits * MISSILE_POINTS * (1 if target.type == "salvo" else 3)
    threat = 0
    if target.attack:
        threat = ORDNANCE_POINTS if target.attack.store else ATTACK_POINTS
    return hits * (target.points_each + 2 + threat)


def preference(doctrine: Doctrine, firer: Unit, target: Unit) -> float:
    """How much a unit's doctrine likes a target; higher is better. To `best` they are all alike, and points decide."""
    match doctrine.on(TARGET, firer.tag):
        case "nearest":
            return -math.dist(firer.at, target.at)
        case "weakest":
            return -boxes_left(target)
        case "biggest":
            return target.points if isinstance(target, Ship) else 0
    return 0


def target_ranking(doctrine: Doctrine, firer: Unit, target: Unit, hits: float) -> tuple[float, float]:
    """A sort key for targets: doctrine's preference first, and then the points that the hits are worth."""
    return preference(doctrine, firer, target), worth(target, hits)


def dogfight_advantage(group: Group, foe: Group) -> float:
    """The ratio of two groups' fighting power. Above 1, the first should win a dogfight to the death."""

    def power(one: Group, other: Group) -> float:
        return one.strength * dogfight_pool(one, other.defence, one.strength).mean

    return power(group, foe) / power(foe, group)
