"""The damage that a side's salvoes, bolts and missiles should do, so that no ship draws more than will destroy it."""

import math
from collections.abc import Sequence

from bot.core.dice import Pool
from bot.core.orders import Order
from bot.games.fullthrust.ai.estimates import ShipEstimate
from bot.games.fullthrust.ai.expected_fire import warhead
from bot.games.fullthrust.ai.forecast import Forecast
from bot.games.fullthrust.ai.vectors import to_complex
from bot.games.fullthrust.orders.ordnance import FireBolt, FireMissile, FireOrdnance
from bot.games.fullthrust.rules.launch import aim_point
from bot.games.fullthrust.rules.missiles import missiles
from bot.games.fullthrust.rules.ordnance import MISSILE_WARHEAD, burst_pool, radius
from bot.games.fullthrust.rules.point_defence import dedicated_mounts
from bot.games.fullthrust.state import View
from bot.games.fullthrust.units import Marker, Ship
from bot.games.fullthrust.units.stores import STORES

COASTING = 0.2  # the chance that a ship which could manoeuvre does not
MOUNTS_TO_HALVE = 3  # so many stop about half of the ordnance that comes at their ship
PossibleEnd = tuple[complex, float]  # a place, and the chance that a ship ends there


class OrdnanceForecast:
    """The damage from the missiles in flight, the written lines, and each launch that it is told of."""

    def __init__(self, view: View, foes: Sequence[ShipEstimate], written: Sequence[Order]) -> None:
        self.table, self.foes = view.table, foes
        self._forecast = Forecast()
        self._possible_ends: dict[str, list[PossibleEnd]] = {}
        for missile in missiles(self.table, view.side):
            mission = view.sealed.missions.get(missile.tag)
            self._count_missile(mission.target if mission else None)
        for line in written:
            if isinstance(line, FireOrdnance):
                self.count(line)

    def nearest(self, at: complex) -> list[ShipEstimate]:
        """The few enemies that are worth weighing. One that leaves in mid-move this turn will have gone."""
        staying = [foe for foe in self.foes if not foe.ship.departure(self.table.turn)]
        return sorted(staying, key=lambda foe: abs(foe.coasts_to - at))[:4]

    def survival(self, foe: ShipEstimate) -> float:
        """The chance that a ship outlives what has been launched so far."""
        return 1 - self._forecast.chance_destroyed(foe.ship)

    def possible_ends(self, foe: ShipEstimate) -> list[PossibleEnd]:
        """Where a ship may end its move. Ships under fire turn and brake more often than they speed up."""
        if foe.ship.tag not in self._possible_ends:
            weights = [0.5 if option.move.speed > 0 else 1 for option in foe.move_options]
            share = (1 - COASTING) / sum(weights)
            ends = [
                (foe.at + option.end * foe.heading, weight * share)
                for option, weight in zip(foe.move_options, weights, strict=True)
            ]
            self._possible_ends[foe.ship.tag] = [*ends, (foe.coasts_to, COASTING)]
        return self._possible_ends[foe.ship.tag]

    def chance_to_reach(self, aim: complex, foe: ShipEstimate, burst: float) -> float:
        """The chance that a ship ends within reach of a marker."""
        return sum([chance for place, chance in self.possible_ends(foe) if abs(place - aim) <= burst])

    def count(self, order: FireOrdnance) -> None:
        """Add one launch to the forecast."""
        if order.aim is None:
            return
        if isinstance(order, FireMissile):
            self._count_missile(order.aim if isinstance(order.aim, str) else None)
            return
        aim = to_complex(aim_point(self.table, order.aim))
        near, burst = self.nearest(aim), radius(self.table, order.kind)
        chances = [self.chance_to_reach(aim, foe, burst) for foe in near]
        for foe, chance in zip(near, chances, strict=True):
            if chance and isinstance(order, FireBolt):
                launcher = self.table.ships[order.unit].system(order.launcher or "")
                self._add(foe.ship, burst_pool(launcher.rating, foe.ship), chance)
            elif chance:  # a salvo attacks only one of the ships that it could reach
                self._add(foe.ship, self._salvo(order), chance_of_any(chances) * chance / sum(chances))

    def _salvo(self, order: FireOrdnance) -> Pool:
        marker = Marker(tag="", side="", ship=order.unit, at=(0, 0))
        if group := self.table.groups.get(order.unit):
            marker.size = marker.strength = group.strength
            marker.warhead = STORES[order.launcher or ""].warhead
        return warhead(marker)

    def _count_missile(self, tag: str | None) -> None:
        if isinstance(ship := self.table.live(tag), Ship):
            self._add(ship, MISSILE_WARHEAD, 1)

    def _add(self, ship: Ship, pool: Pool | None, chance: float) -> None:
        self._forecast.add(ship, [pool] if pool else [], chance * share_past_defence(ship))


def share_past_defence(ship: Ship) -> float:
    """The share of ordnance that should get past its point defence."""
    return MOUNTS_TO_HALVE / (MOUNTS_TO_HALVE + len(dedicated_mounts(ship)))


def chance_of_any(chances: Sequence[float]) -> float:
    return 1 - math.prod(1 - chance for chance in chances)
