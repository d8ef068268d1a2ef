"""The `Move` order."""

from dataclasses import dataclass
from typing import Self

from bot.core.orders import Order
from bot.games.fullthrust.orders.base import line_of


@dataclass(frozen=True, slots=True)
class Move(Order):
    turn: int = 0  # points to starboard
    speed: int = 0  # under vector movement, points of main drive
    roll: bool = False
    steps: tuple[tuple[str, int], ...] = ()  # a vector order, in sequence
    kind = "move"
    answers = ("orders",)

    @classmethod
    def vector(cls, unit: str, steps: tuple[tuple[str, int], ...], *, roll: bool = False) -> Self:
        turn = sum(points * {"TS": 1, "TP": -1}.get(code, 0) for code, points in steps)
        return cls(unit, turn, sum(points for code, points in steps if code == "MD"), roll, steps)

    @property
    def thrust(self) -> int:
        """A vector rotation costs 1, whatever its angle."""
        if self.steps:
            return self.roll + sum(1 if code[0] == "T" else points for code, points in self.steps)
        return self.roll + abs(self.turn) + abs(self.speed)

    @property
    def is_idle(self) -> bool:
        return not self.thrust

    @property
    def helm(self) -> str:
        turn = f"{'S' if self.turn > 0 else 'P'}{abs(self.turn)}" if self.turn else ""
        words = [f"{code}{points}" for code, points in self.steps] or [turn + (f"{self.speed:+}" if self.speed else "")]
        return line_of(self.roll and "roll", *words) or "-"

    def __str__(self) -> str:
        return f"{self.unit} {self.helm}"
