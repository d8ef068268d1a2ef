"""Which ship some groups should strike. Point defence fires first, so they go in together or not at all."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.games.fullthrust.ai.expected_defence import PointDefence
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


def in_reach(table: Table, group: Group, ships: Sequence[Ship], within: float = FIGHTER_BAND) -> list[Ship]:
    """The ships that a group could end its move this near to."""
    least, most = flight_limits(group, table.options)
    at = group.at
    return [ship for ship in ships if least - within <= math.dist(at, ship.at) <= most + within]


def can_reach(table: Table, group: Group, ship: Ship, within: float = FIGHTER_BAND) -> bool:
    return bool(in_reach(table, group, [ship], within))


def _groups_in_reach(table: Table, groups: Sequence[Group], ships: Sequence[Ship]) -> dict[str, list[Group]]:
    """By each ship's tag, the groups that can strike it this turn, nearest first."""
    able: dict[str, list[Group]] = {ship.tag: [] for ship in ships}
    for group in groups:
        for ship in in_reach(table, group, ships):
            able[ship.tag].append(group)
    for ship in ships:
        able[ship.tag].sort(key=lambda group: math.dist(group.at, ship.at))
    return able


def _salvo_damage(marker: Marker, kills: float) -> float:
    """What a salvo should do to the ship that it picks."""
    return salvo_pool(replace(marker, strength=max(0, marker.strength - round(kills)))).mean


@dataclass(frozen=True, slots=True)
class _Target:
    """What a raid on one ship will meet, whoever makes it."""

    losses: float  # fighters, to point defence and escorts
    salvo_damage: float
    screen: int
    enough: float  # the damage after which no more groups are sent


class Raids:
    """Weighs raids on one table. What is worked out for one ship or one group is kept, as each is asked about often."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._ships, self._markers = table.flying_ships(), table.flying_markers()
        self._sent: dict[str, list[Group]] = {}
        self._sought: dict[str, list[str]] = {}
        self._kills: dict[str, float] = {}
        self._targets: dict[str, _Target] = {}
        self._damages: dict[tuple[str, int], float] = {}

    def send(self, ship: Ship, groups: Sequence[Group]) -> None:
        """Count these groups in every later raid on the ship."""
        self._sent.setdefault(ship.tag, []).extend(groups)

    def best_first(self, groups: Sequence[Group], ships: Sequence[Ship]) -> Iterator[Raid]:
        """The best raid that can be made this turn, then the best by the other groups on another ship, and so on."""
        able = _groups_in_reach(self.table, groups, ships)
        raids = {
            ship.tag: self.on(ship, able[ship.tag]) for ship in ships if able[ship.tag] and not self.has_enough(ship)
        }
        while raids:
            best = max(raids.values(), key=lambda raid: raid.value)
            yield best
            del raids[best.target.tag]
            taken = {group.tag for group in best.groups}
            for tag, raid in list(raids.items()):
                able[tag] = [group for group in able[tag] if group.tag not in taken]
                if not able[tag]:
                    del raids[tag]
                elif any(group.tag in taken for group in raid.groups):
                    raids[tag] = self.on(raid.target, able[tag])

    def has_enough(self, ship: Ship) -> bool:
        """Whether the groups and salvoes that are going for it already should destroy it."""
        return self._damage(ship, self._sent.get(ship.tag, [])) >= self._target(ship).enough

    def on(self, ship: Ship, groups: Sequence[Group]) -> Raid:
        """A raid by no more of these groups than should destroy the ship, so that the rest can strike another."""
        earlier, enough = self._sent.get(ship.tag, []), self._target(ship).enough

        def is_enough(number: int) -> bool:
            return self._damage(ship, [*earlier, *groups[:number]]) >= enough

        # More groups never do less damage, so the fewest that are enough can be found by bisection.
        number = bisect_left(range(len(groups)), True, lo=1, key=is_enough)
        together = [*earlier, *groups[:number]]
        value = self._value(ship, together) - self._value(ship, earlier)
        return Raid(ship, list(groups[:number]), self._damage(ship, together), value)

    def _share_lost(self, ship: Ship, groups: Sequence[Group]) -> float:
        """The share of their fighters that the ship's defences should kill before they attack."""
        return min(1, self._target(ship).losses / sum([group.strength for group in groups])) if groups else 0

    def _damage(self, ship: Ship, groups: Sequence[Group]) -> float:
        """The damage that they and the salvoes should do."""
        target = self._target(ship)
        unopposed = sum([self._damage_by(group, ship, target.screen) for group in groups])
        return target.salvo_damage + (1 - self._share_lost(ship, groups)) * unopposed

    def _value(self, ship: Ship, groups: Sequence[Group]) -> float:
        """The points of that damage, less those of the fighters lost."""
        fighter_points = sum([group.strength * group.points_each for group in groups])
        return worth(ship, self._damage(ship, groups)) - self._share_lost(ship, groups) * fighter_points

    def _target(self, ship: Ship) -> _Target:
        table = self.table
        if ship.tag not in self._targets:
            near = [other for other in self._ships if math.dist(other.at, ship.at) <= PD_RADIUS]
            kills = sum(self._kills_by(other) for other in near if other.side == ship.side)
            kills += sum(
                dogfight_pool(escort, PLAIN_GROUP.defence, escort.strength).mean for escort in table.escorts(ship)
            )
            hostile = [each for each in self._markers if each.side != ship.side]
            close = [each for each in hostile if math.dist(each.at, ship.at) <= SEEKING_RANGE]
            drawn = min(kills, SALVO_DRAWS * len(close))
            damage = sum(_salvo_damage(each, drawn / len(close)) for each in close if self._will_pick(each, ship))
            self._targets[ship.tag] = _Target(kills - drawn, damage, ship.screen, MARGIN * boxes_left(ship))
        return self._targets[ship.tag]

    def _will_pick(self, marker: Marker, ship: Ship) -> bool:
        """Whether the marker is a salvo that will pick the ship."""
        if marker.type != "salvo":
            return False
        if marker.tag not in self._sought:
            self._sought[marker.tag] = nearest_enemies(self.table, marker.side, marker.at)
        return ship.tag in self._sought[marker.tag]

    def _kills_by(self, ship: Ship) -> float:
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
