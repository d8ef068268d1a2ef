"""Hexes in columns, counted from 1 at the bottom left. Even columns sit half a hex higher."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

Facing = Literal["N", "NE", "SE", "S", "SW", "NW"]
FACINGS: tuple[Facing, ...] = get_args(Facing)  # clockwise
PITCH = math.sqrt(3) / 2  # between columns, where neighbouring hexes are 1 apart
# The way to each adjacent hex, in columns and half rows.
_STEPS = {"N": (0, 2), "NE": (1, 1), "SE": (1, -1), "S": (0, -2), "SW": (-1, -1), "NW": (-1, 1)}


class Hex(NamedTuple):
    column: int
    row: int

    @property
    def height(self) -> int:
        """How far up the board it is, in half rows."""
        return 2 * self.row if self.column % 2 else 2 * self.row + 1

    @property
    def point(self) -> tuple[float, float]:
        """Its centre, where adjacent hexes are 1 apart."""
        return self.column * PITCH, self.height / 2

    def towards(self, facing: Facing, hexes: int = 1) -> Hex:
        across, up = _STEPS[facing]
        return Hex(self.column + across * hexes, (self.height + up * hexes) // 2)

    def range_to(self, other: Hex) -> int:
        across, up = abs(other.column - self.column), abs(other.height - self.height)
        return (across + up) // 2 if up > across else across

    def off_the_nose(self, facing: Facing, other: Hex) -> float:
        """The angle in degrees, from 0 to 180, between a facing and the line to another hex."""
        return _off_the_nose(facing, other.column - self.column, other.height - self.height)

    def __str__(self) -> str:
        return f"{self.column},{self.row}"


@lru_cache(maxsize=2**13)
def _off_the_nose(facing: Facing, across: int, up: int) -> float:
    bearing = math.degrees(math.atan2(across * PITCH, up / 2))
    return round(abs((bearing - degrees(facing) + 180) % 360 - 180), 6)


def degrees(facing: Facing) -> int:
    return 60 * FACINGS.index(facing)


def turned(facing: Facing, sides: int) -> Facing:
    """The facing after a clockwise turn of so many hex sides."""
    return FACINGS[(FACINGS.index(facing) + sides) % 6]
