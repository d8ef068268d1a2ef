"""Rating each path that a craft could fly against a goal, such as "get on R2's tail"."""

from typing import Literal, NamedTuple

from bot.core.hexes import Facing, Hex
from bot.games.starfighter.forecasts import EnemyForecast
from bot.games.starfighter.rules.initiative import TAILING_FACINGS
from bot.games.starfighter.rules.movement import cornered, movement_points, paths, plot
from bot.games.starfighter.rules.shooting import RANGE, expected_hits, hex_number, sights
from bot.games.starfighter.state import Craft, Path, Table

Aim = Literal["chase", "tail", "evade", "run"]
# What a move is worth, in hits.
_SHOOTING = {"chase": 1.0, "tail": 0.7, "evade": 0.15, "run": 0.1}
_CAUTION = {"chase": 0.2, "tail": 0.4, "evade": 2.0, "run": 0.6}  # two warier chasers circle until the turns run out
_TAILING = {"chase": 0.3, "tail": 1.2, "evade": 0.0, "run": 0.0}
OTHER_TARGETS = 0.6  # a shot at someone that it was not told to go for
OFF_THE_BOARD = 100.0
CORNERED = 5.0  # it could not help leaving next turn


class Goal(NamedTuple):
    """What a craft is flying for."""

    aim: Aim
    target: str | None


class PathRater:
    """Scores one craft's paths. Whatever does not depend on the path is worked out first."""

    def __init__(self, table: Table, craft: Craft, goal: Goal, others: list[EnemyForecast]) -> None:
        self.table, self.craft, self.goal = table, craft, goal
        self._sights = sights(table.options.arc)
        self._quarry = next((each for each in others if each.craft.tag == goal.target), others[0] if others else None)
        self._exchanges = [
            (each, expected_hits(craft, each.craft), expected_hits(each.craft, craft)) for each in others if each.ends
        ]

    def score(self, path: Path) -> float:
        flight = plot(self.table, self.craft, path)
        if flight.leaves_by:
            return OFF_THE_BOARD if flight.leaves_by == self.craft.escape else -OFF_THE_BOARD
        at, facing, (aim, target), arcs = flight.end, flight.facing, self.goal, self._sights
        score, best_shot, here = _edge_penalty(self.table, self.craft, at, facing), 0.0, hex_number(at)
        ahead = arcs[facing] if self.craft.cannon_left else ()
        for (enemy, ends, _), hits_given, hits_taken in self._exchanges:
            if mine := [way for there, way in ends if there - here in ahead]:
                behind = sum(map(mine.count, TAILING_FACINGS[facing]))
                shot = _SHOOTING[aim] * len(mine) * hits_given + _TAILING[aim] * behind
                best_shot = max(best_shot, shot / len(ends) * (1 if target in (None, enemy.tag) else OTHER_TARGETS))
            if theirs := [way for there, way in ends if here - there in arcs[way]]:
                # An enemy that has yet to move will take a shot if it has one.
                score -= _CAUTION[aim] * hits_taken * (0.7 + 0.3 * len(theirs) / len(ends))
        return score + best_shot + self._position_score(at, facing)

    def _position_score(self, at: Hex, facing: Facing) -> float:
        """How well it is placed for the turn after."""
        if self.goal.aim == "run" and self.craft.escape:
            ahead = at.towards(facing)
            rows, columns = at.height + ahead.height, 2 * (at.column + ahead.column)
            return {"N": rows, "S": -rows, "E": columns, "W": -columns}[self.craft.escape] / 10
        if self._quarry is None:
            return 0
        there, way = self._quarry.straight_on
        if self.goal.aim == "evade":
            return 0.03 * min(at.range_to(there), 2 * RANGE)
        lead = there.towards(way, 2)
        return (
            -at.off_the_nose(facing, lead) / 300 - 0.03 * abs(at.range_to(lead) - 4) + there.off_the_nose(way, at) / 600
        )


def _edge_penalty(table: Table, craft: Craft, at: Hex, facing: Facing) -> float:
    """What it costs to end near an edge, since a craft must step forward before it can turn."""
    if not table.edge_crossed(at.towards(facing, 3)):
        return 0
    if cornered(table, craft, at, facing):
        return -CORNERED
    ahead = next((hexes for hexes in (2, 3) if cornered(table, craft, at.towards(facing, hexes - 1), facing)), None)
    if ahead is None:
        return 0
    # Would it still have a way out after another engine hit, or a low throttle that it did not choose?
    there = craft.model_copy(update={"at": at, "facing": facing})
    flights = (plot(table, there, path) for path in paths(max(2, movement_points(craft, "low") - 1)))
    free = any(not flight.leaves_by and not cornered(table, craft, flight.end, flight.facing) for flight in flights)
    return -CORNERED / (ahead**3 if free else ahead**2)
