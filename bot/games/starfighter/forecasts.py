"""Where the nearest enemies could be when the shooting starts."""

from typing import NamedTuple

from bot.core.hexes import Facing, Hex
from bot.games.starfighter.rules.movement import movement_points, paths, plot
from bot.games.starfighter.rules.shooting import RANGE, hex_number
from bot.games.starfighter.state import Craft, Table, View

ENEMIES_WEIGHED = 4


class EnemyForecast(NamedTuple):
    """An enemy, and everywhere that it could end its move."""

    craft: Craft
    ends: list[tuple[int, Facing]]  # each hex as its `hex_number`; none if it is too far away to matter
    straight_on: tuple[Hex, Facing]  # the first of them


class Forecasts:
    """The forecasts for one table, on which nothing moves. Each enemy's is made once, for all who face it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._made: dict[tuple[str, bool], EnemyForecast] = {}
        self._nearest: dict[str, list[EnemyForecast]] = {}

    def nearest_to(self, craft: Craft) -> list[EnemyForecast]:
        """Those of a craft's nearest enemies. They are kept, since its menu weighs each intention against them."""
        if craft.tag not in self._nearest:
            self._nearest[craft.tag] = self._find_nearest(craft)
        return self._nearest[craft.tag]

    def _find_nearest(self, craft: Craft) -> list[EnemyForecast]:
        found, reach = [], RANGE + movement_points(craft, "ab")
        for enemy in self._table.nearest_enemies(craft)[:ENEMIES_WEIGHED]:
            near = craft.at.range_to(enemy.at) <= reach + movement_points(enemy)
            if (enemy.tag, near) not in self._made:
                self._made[enemy.tag, near] = _forecast(self._table, enemy, near=near)
            found.append(self._made[enemy.tag, near])
        return found


def forecasts_in(view: View) -> Forecasts:
    return view.cache.get_or_compute("forecasts", None, lambda: Forecasts(view.table))


def _forecast(table: Table, enemy: Craft, *, near: bool) -> EnemyForecast:
    moves = paths(movement_points(enemy)) if enemy.tag in table.to_move else ()
    flights = (plot(table, enemy, path) for path in moves)
    ends = ((flight.end, flight.facing) for flight in flights if not flight.leaves_by)
    straight_on = next(ends, (enemy.at, enemy.facing))
    if not near:  # neither can have a shot this turn, so all that matters is which way it is going
        return EnemyForecast(enemy, [], straight_on)
    return EnemyForecast(enemy, [(hex_number(at), facing) for at, facing in (straight_on, *ends)], straight_on)
