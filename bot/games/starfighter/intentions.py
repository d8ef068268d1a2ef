"""Rating each path that a craft could fly against a goal, such as "get on R2's tail"."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from bot.core.hexes import FACINGS, Facing, Hex, turned
from bot.games.starfighter.options import Options
from bot.games.starfighter.rules.movement import FlightPath, cornered, movement_points, paths, plot
from bot.games.starfighter.rules.shooting import RANGE, in_sights, shot_pool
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


@dataclass(frozen=True, slots=True)
class EnemyForecast:
    """An enemy, and everywhere that it could be when the shooting starts."""

    craft: Craft
    ends: list[tuple[int, Facing]]  # each hex as its `_hex_number`
    straight_on: tuple[Hex, Facing]  # the first of them


def _hex_number(at: Hex) -> int:
    """The difference between two of these tells the range and bearing, wherever on the board they are."""
    return 1000 * at.column + at.height


@cache
def _sights(arc: Literal["line", "cone"]) -> dict[Facing, set[int]]:
    """A move weighs thousands of shots, so the rule is tabulated once: the differences that each facing can hit."""
    origin, options, span = Hex(0, 0), Options(arc=arc), range(-RANGE, RANGE + 1)
    near = [Hex(*place) for place in product(span, span)]
    return {
        facing: {_hex_number(at) - _hex_number(origin) for at in near if in_sights(origin, facing, at, options)}
        for facing in FACINGS
    }


def forecasts(table: Table, craft: Craft) -> list[EnemyForecast]:
    near = sorted(table.enemies(craft.side), key=lambda enemy: craft.at.range_to(enemy.at))[:4]
    found = []
    for enemy in near:
        moves = paths(movement_points(enemy)) if enemy.tag in table.to_move else [()]
        if craft.at.range_to(enemy.at) > RANGE + movement_points(enemy) + movement_points(craft, "ab"):
            # Neither can have a shot this turn, so all that matters is which way it is going.
            moves = [next((path for path in moves if not plot(table, enemy, path).leaves_by), ())]
        flights = [flight for path in moves if not (flight := plot(table, enemy, path)).leaves_by]
        ends = [(flight.end, flight.facing) for flight in flights] or [(enemy.at, enemy.facing)]
        found.append(EnemyForecast(enemy, [(_hex_number(at), facing) for at, facing in ends], ends[0]))
    return found


def rated_paths(table: Table, craft: Craft, goal: Goal, others: list[EnemyForecast]) -> Iterator[tuple[float, Path]]:
    for path in paths(movement_points(craft)):
        yield _score(table, craft, plot(table, craft, path), goal, others), path


def _score(table: Table, craft: Craft, flight: FlightPath, goal: Goal, others: list[EnemyForecast]) -> float:
    if flight.leaves_by:
        return OFF_THE_BOARD if flight.leaves_by == craft.escape else -OFF_THE_BOARD
    at, facing, aim = flight.end, flight.facing, goal.aim
    score = _edge_penalty(table, craft, at, facing)
    shots, here, sights = [0.0], _hex_number(at), _sights(table.options.arc)
    ahead = sights[facing] if craft.cannon_left else ()
    for forecast in others:
        enemy, ends = forecast.craft, forecast.ends
        if mine := [way for there, way in ends if there - here in ahead]:
            behind = sum(map(mine.count, (turned(facing, -1), facing, turned(facing, 1))))
            shot = _SHOOTING[aim] * len(mine) * shot_pool(craft, enemy).mean + _TAILING[aim] * behind
            shots.append(shot / len(ends) * (1 if goal.target in (None, enemy.tag) else OTHER_TARGETS))
        if theirs := len([way for there, way in ends if here - there in sights[way]]):
            # An enemy that has yet to move will take a shot if it has one.
            score -= _CAUTION[aim] * shot_pool(enemy, craft).mean * (0.7 + 0.3 * theirs / len(ends))
    return score + max(shots) + _position_score(table, craft, flight, goal, others)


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


def _position_score(table: Table, craft: Craft, flight: FlightPath, goal: Goal, others: list[EnemyForecast]) -> float:
    """How well it is placed for the turn after."""
    at = flight.end
    if goal.aim == "run" and craft.escape:
        ahead = at.towards(flight.facing)
        rows, columns = at.height + ahead.height, 2 * (at.column + ahead.column)
        return {"N": rows, "S": -rows, "E": columns, "W": -columns}[craft.escape] / 10
    quarry = next((each for each in others if each.craft.tag == goal.target), others[0] if others else None)
    if quarry is None:
        return 0
    there, way = quarry.straight_on
    if goal.aim == "evade":
        return 0.03 * min(at.range_to(there), 2 * RANGE)
    lead = there.towards(way, 2)
    return (
        -at.off_the_nose(flight.facing, lead) / 300
        - 0.03 * abs(at.range_to(lead) - 4)
        + there.off_the_nose(way, at) / 600
    )
