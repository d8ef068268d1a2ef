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


class Raids:
    """Weighs raids on one table. Each group is set against each ship many times over, so the sums are kept."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._dice: dict[str, float] = {}
        self._flak: dict[str, float] = {}
        self._punches: dict[tuple[str, int], float] = {}

    def best(self, groups: Sequence[Group], ships: Sequence[Ship]) -> Raid | None:
        """The best that can be made this turn."""
        raids = []
        for ship in ships:
            if able := [group for group in groups if can_reach(self.table, group, ship)]:
                raids.append(self.on(ship, sorted(able, key=lambda group: math.dist(group.at, ship.at))))
        return max(raids, key=lambda each: each.value, default=None)

    def on(self, ship: Ship, groups: Sequence[Group]) -> Raid:
        """No more of the groups than should destroy it, so that the rest keep their ordnance for another ship."""
        losses, enough, screen = self._losses(ship), MARGIN * boxes(ship), ship.screen
        sent: list[Group] = []
        strength = punch = lost = damage = 0.0
        for group in groups:
            sent.append(group)
            strength += group.strength
            punch += self._punch(group, ship, screen)
            lost = min(1, losses / strength)
            if (damage := (1 - lost) * punch) >= enough:
                break
        cost = lost * sum(group.strength * group.points_each for group in sent)
        return Raid(ship, sent, damage, worth(ship, damage) - cost)

    def _losses(self, ship: Ship) -> float:
        """The fighters that an attack on it should lose to point defence."""
        table = self.table
        if ship.tag not in self._flak:
            near = [other for other in table.fleet(ship.side) if math.dist(other.at, ship.at) <= PD_RADIUS]
            dice = sum(map(self._defence, near)) + sum(escort.strength for escort in table.escorts(ship))
            hostile = (each for each in table.markers() if each.side != ship.side)
            salvoes = sum(math.dist(each.at, ship.at) <= SEEKING_RANGE for each in hostile)
            self._flak[ship.tag] = KILLS_A_DIE * max(0, dice - SALVO_DRAWS * salvoes)
        return self._flak[ship.tag]

    def _defence(self, ship: Ship) -> float:
        if ship.tag not in self._dice:
            self._dice[ship.tag] = sum({"pds": 1, "scattergun": 2}.get(mount.kind, 0.5) for mount in pd_mounts(ship))
        return self._dice[ship.tag]

    def _punch(self, group: Group, ship: Ship, screen: int) -> float:
        """To a fighter, ships differ only in their screens."""
        if (group.tag, screen) not in self._punches:
            pools = [
                fighter_pool(group, ship, CONTACT, self.table.options),
                *(store_pool(group, name, ship, FIGHTER_BAND) for name in group.stores),
            ]
            self._punches[group.tag, screen] = max((pool.mean for pool in pools if pool), default=0)
        return self._punches[group.tag, screen]
