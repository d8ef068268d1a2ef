"""Which ship some groups should strike. Point defence fires first, so they go in together or not at all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.fullthrust.ai.expected_fire import PointDefence
from bot.games.fullthrust.ai.values import boxes_left, worth
from bot.games.fullthrust.geometry import CONTACT
from bot.games.fullthrust.rules.area_defence import PD_RADIUS
from bot.games.fullthrust.rules.flight import flight_limits
from bot.games.fullthrust.rules.ordnance import SEEKING_RANGE, nearest_enemies, salvo_pool
from bot.games.fullthrust.rules.pools import FIGHTER_BAND, dogfight_pool, fighter_pool, store_pool
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, Ship

PLAIN_GROUP = Group(tag="", side="", carrier="", hangar="")  # to put to the rules, in place of any attacker
SALVO_DRAWS = 3.2  # the kills that a salvo takes away from the fighters
MARGIN = 1.2  # of the damage that would just destroy a ship, against poor dice


@dataclass(frozen=True, slots=True)
class Raid:
    """Some groups' attack on one ship, and what should come of it."""

    target: Ship
    groups: list[Group]
    damage: float
    value: float  # in points, less the fighters that it should lose


def can_reach(table: Table, group: Group, ship: Ship, within: float = FIGHTER_BAND) -> bool:
    """Whether a group could end its move this near to a ship."""
    least, most = flight_limits(group, table.options)
    return least - within <= math.dist(group.at, ship.at) <= most + within


def _salvo_damage(table: Table, marker: Marker, ship: Ship, kills: float) -> float:
    """What a marker should do to the ship, if it is a salvo that will pick that ship."""
    if marker.type != "salvo" or ship.tag not in nearest_enemies(table, marker.side, marker.at):
        return 0
    return salvo_pool(marker.model_copy(update={"strength": max(0, marker.strength - round(kills))})).mean


class Raids:
    """Weighs raids on one table. Each group is set against each ship many times over, so the sums are kept."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._sent: dict[str, list[Group]] = {}
        self._kills: dict[str, float] = {}
        self._defences: dict[str, tuple[float, float]] = {}
        self._damages: dict[tuple[str, int], float] = {}

    def send(self, ship: Ship, groups: Sequence[Group]) -> None:
        """Count these groups in every later raid on the ship."""
        self._sent.setdefault(ship.tag, []).extend(groups)

    def best(self, groups: Sequence[Group], ships: Sequence[Ship]) -> Raid | None:
        """The best that can be made this turn."""
        raids = []
        for ship in ships:
            able = [group for group in groups if can_reach(self.table, group, ship)]
            if able and not self.has_enough(ship):
                raids.append(self.on(ship, sorted(able, key=lambda group: math.dist(group.at, ship.at))))
        return max(raids, key=lambda each: each.value, default=None)

    def has_enough(self, ship: Ship) -> bool:
        """Whether the groups and salvoes that are going for it already should destroy it."""
        return self._outcome(ship, self._sent.get(ship.tag, []))[0] >= MARGIN * boxes_left(ship)

    def on(self, ship: Ship, groups: Sequence[Group]) -> Raid:
        """A raid by no more of these groups than should destroy the ship, so that the rest can strike another."""
        earlier = self._sent.get(ship.tag, [])
        damage, value = before = self._outcome(ship, earlier)
        sent: list[Group] = []
        for group in groups:
            sent.append(group)
            damage, value = self._outcome(ship, [*earlier, *sent])
            if damage >= MARGIN * boxes_left(ship):
                break
        return Raid(ship, sent, damage, value - before[1])

    def _outcome(self, ship: Ship, groups: Sequence[Group]) -> tuple[float, float]:
        """The damage that they and the salvoes should do, and its worth less that of the fighters lost."""
        losses, damage = self._defended(ship)
        if not groups:
            return damage, worth(ship, damage)
        lost = min(1, losses / sum(group.strength for group in groups))
        screen = ship.screen
        damage += (1 - lost) * sum(self._damage_by(group, ship, screen) for group in groups)
        return damage, worth(ship, damage) - lost * sum(group.strength * group.points_each for group in groups)

    def _defended(self, ship: Ship) -> tuple[float, float]:
        """The fighters that an attack on it should lose to point defence, and the damage that salvoes should do."""
        table = self.table
        if ship.tag not in self._defences:
            near = [other for other in table.flying_ships(ship.side) if math.dist(other.at, ship.at) <= PD_RADIUS]
            kills = sum(map(self._defence, near))
            kills += sum(
                dogfight_pool(escort, PLAIN_GROUP.defence, escort.strength).mean for escort in table.escorts(ship)
            )
            hostile = [each for each in table.flying_markers() if each.side != ship.side]
            close = [each for each in hostile if math.dist(each.at, ship.at) <= SEEKING_RANGE]
            drawn = min(kills, SALVO_DRAWS * len(close))
            damage = sum(_salvo_damage(table, each, ship, drawn / len(close)) for each in close)
            self._defences[ship.tag] = kills - drawn, damage
        return self._defences[ship.tag]

    def _defence(self, ship: Ship) -> float:
        if ship.tag not in self._kills:
            self._kills[ship.tag] = PointDefence(ship).kills(PLAIN_GROUP, FIGHTER_BAND)
        return self._kills[ship.tag]

    def _damage_by(self, group: Group, ship: Ship, screen: int) -> float:
        """A group's mean damage with its best weapon. To a fighter, ships differ only in their screens."""
        if (group.tag, screen) not in self._damages:
            pools = [
                fighter_pool(group, ship, CONTACT, self.table.options),
                *(store_pool(group, name, ship, FIGHTER_BAND) for name in group.stores),
            ]
            self._damages[group.tag, screen] = max((pool.mean for pool in pools if pool), default=0)
        return self._damages[group.tag, screen]
