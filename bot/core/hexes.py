"""Hexes in columns, counted from 1 at the bottom left. Even columns sit half a hex higher."""

import math
from typing import Literal, NamedTuple, get_args

Facing = Literal["N", "NE", "SE", "S", "SW", "NW"]
FACINGS: tuple[Facing, ...] = get_args(Facing)  # clockwise
PITCH = math.sqrt(3) / 2  # between columns, where neighbouring hexes are 1 apart
_STEPS = dict(zip(FACINGS, ((0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)), strict=True))  # columns, half rows


class Hex(NamedTuple):
    column: int
    row: int

    @property
    def height(self) -> int:
        """In half rows."""
        return 2 * self.row + (self.column % 2 == 0)

    @property
    def point(self) -> tuple[float, float]:
        return self.column * PITCH, self.height / 2

    def towards(self, facing: Facing, hexes: int = 1) -> "Hex":
        across, up = _STEPS[facing]
        return Hex(self.column + across * hexes, (self.height + up * hexes) // 2)

    def range_to(self, other: "Hex") -> int:
        across, up = abs(other.column - self.column), abs(other.height - self.height)
        return across + max(0, up - across) // 2

    def off_the_nose(self, facing: Facing, other: "Hex") -> float:
        """The angle in degrees, from 0 to 180, between a facing and the line to another hex."""
        bearing = math.degrees(math.atan2((other.column - self.column) * PITCH, (other.height - self.height) / 2))
        return round(abs((bearing - degrees(facing) + 180) % 360 - 180), 6)

    def __str__(self) -> str:
        return f"{self.column},{self.row}"


def degrees(facing: Facing) -> int:
    return 60 * FACINGS.index(facing)


def turned(facing: Facing, sides: int) -> Facing:
    """Clockwise, by so many hex sides."""
    return FACINGS[(FACINGS.index(facing) + sides) % 6]
