"""Steps 2 and 3: throttle and movement."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from bot.core.dice import Pool
from bot.core.hexes import Facing, Hex, turned
from bot.games.starfighter.events import Moved, ThrottlesSet
from bot.games.starfighter.rules.context import TurnContext
from bot.games.starfighter.state import Craft, Edge, Path, Table, Throttle

MOVEMENT_POINTS: dict[Throttle, int] = {"low": 3, "high": 4, "ab": 5}  # SF-4
ROLLED_THROTTLES: tuple[Throttle, ...] = ("low", "low", "high", "high", "high", "ab")  # SF-5
COSTS = {"F": 1, "L": 2, "R": 2, "LL": 3, "RR": 3}  # SF-6
_TURNS = {"L": -1, "R": 1, "LL": -2, "RR": 2}


class FlightPath(NamedTuple):
    hexes: list[Hex]
    facing: Facing
    leaves_by: Edge | None

    @property
    def end(self) -> Hex:
        return self.hexes[-1]


def picks_throttle(table: Table, craft: Craft) -> bool:
    """Whether its throttle is chosen, and not rolled. In solo play only a Star's is (SF-5)."""
    return not craft.stopped and (craft.star or not table.options.solo)


def set_chosen_throttles(turn: TurnContext) -> None:
    for tag, throttle in turn.throttles.items():
        turn.table.craft[tag].throttle = throttle


def reveal_throttles(turn: TurnContext) -> None:
    """Settle the throttles that nobody chose, and show them all together (SF-4). A stopped craft's is low (SF-12)."""
    table, rolls = turn.table, []
    for craft in table.flying():
        if craft.stopped:
            craft.throttle = "low"
        elif picks_throttle(table, craft):
            craft.throttle = craft.throttle or "high"
        else:
            roll = turn.roll(Pool(1), "throttle", craft.tag)
            rolls.append(roll)
            craft.throttle = ROLLED_THROTTLES[roll.score - 1]
    turn.tell(ThrottlesSet(tuple((craft.tag, craft.throttle or "high") for craft in table.flying()), tuple(rolls)))


def movement_points(craft: Craft, throttle: Throttle | None = None) -> int:
    """The MP that it must spend. Each engine hit costs 1, until the last leaves none (SF-12)."""
    return 0 if craft.stopped else MOVEMENT_POINTS[throttle or craft.throttle or "high"] - craft.engine_lost


@cache
def paths(points: int) -> tuple[Path, ...]:
    """Every way to spend them all (SF-8), with a step forward before each turn (SF-7)."""
    return tuple(_extend((), points))


def _extend(path: Path, points: int) -> Iterator[Path]:
    if not points:
        yield path
    for step, cost in COSTS.items():
        if cost <= points and (step == "F" or path[-1:] == ("F",)):
            yield from _extend((*path, step), points - cost)


def plot(table: Table, craft: Craft, path: Path) -> FlightPath:
    """Where a path takes a craft. One that steps off the board is gone at once."""
    hexes, facing = [craft.at], craft.facing
    for step in path:
        if step != "F":
            facing = turned(facing, _TURNS[step])
            continue
        hexes.append(hexes[-1].towards(facing))
        if edge := table.edge_crossed(hexes[-1]):
            return FlightPath(hexes, facing, edge)
    return FlightPath(hexes, facing, None)


def withdraws(table: Table, craft: Craft, path: Path) -> bool:
    """Whether the path leaves the board, other than by the craft's edge of escape (SF-8)."""
    return plot(table, craft, path).leaves_by not in (None, craft.escape)


def cornered(table: Table, craft: Craft, at: Hex, facing: Facing) -> bool:
    """Its first step from there would take it off the board, and it cannot turn before that step (SF-7)."""
    return table.edge_crossed(at.towards(facing)) not in (None, craft.escape)


def next_to_move(table: Table) -> list[Craft]:
    """The craft whose turn it is. One side's consecutive craft move together, since none can block another."""
    waiting = (table.craft[tag] for tag in table.to_move)
    return list(takewhile(lambda craft: craft.side == table.craft[table.to_move[0]].side, waiting))


def call_next_to_move(turn: TurnContext) -> None:
    """Keep the paths of the craft whose turn has come, in their order of movement. One with no path flies straight."""
    table, given = turn.table, turn.paths
    table.shots, turn.paths = [], {}
    for craft in next_to_move(table):
        table.to_move.remove(craft.tag)
        if craft.side not in table.conceded:
            turn.paths[craft.tag] = given.get(craft.tag) or paths(movement_points(craft))[0]


def move(turn: TurnContext) -> None:
    """Fly each craft along its path."""
    for tag, path in turn.paths.items():
        craft = turn.table.craft[tag]
        flight = plot(turn.table, craft, path)
        craft.wake, craft.at, craft.facing = flight.hexes, flight.end, flight.facing
        if flight.leaves_by:
            craft.status = "escaped" if flight.leaves_by == craft.escape else "withdrawn"
        turn.tell(Moved(craft.tag, path, craft.at, craft.facing, craft.status))
