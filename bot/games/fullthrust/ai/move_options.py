"""The moves that a pilot weighs for a ship, worked out once for each thrust and velocity."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bot.games.fullthrust.ai.vectors import facing, to_complex
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.rules.movement import legal_moves, plot
from bot.games.fullthrust.units.ships import bare_ship


class MoveOption(NamedTuple):
    """A move, in the frame of the ship that makes it."""

    move: Move
    thrust: int
    end: complex
    heading: complex
    motion: complex  # what it would coast next turn


@lru_cache(maxsize=1024)
def move_options(thrust: int, velocity: int, advanced: bool, slip: int | None) -> list[MoveOption]:
    """The moves worth weighing: every turn, with the speed held or changed as far as it can be.

    Half thrust is weighed for a straight move. Under vector movement, `slip` is the angle from facing to drift.
    """
    ship = replace(bare_ship(thrust, velocity), advanced=advanced, drift=slip)
    found = []
    for move in legal_moves(ship):
        flat_out = move.thrust == thrust if slip is None else move.speed == thrust
        if flat_out or move.speed in (0, -velocity) or (not move.turn and move.thrust == thrust // 2):
            end, heading = to_complex(plot(ship, move)[-1]), facing(move.turn)
            motion = heading * (velocity + move.speed) if slip is None else end
            found.append(MoveOption(move, move.thrust, end, heading, motion))
    return found
