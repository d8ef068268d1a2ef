"""Deployment, and the orders of step 1A."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Self

from bot.core.orders import Order
from bot.core.pictures import Point
from bot.games.fullthrust.orders.base import coordinates, line_of


@dataclass(frozen=True, slots=True)
class Deploy(Order):
    at: Point
    course: int | None = None
    velocity: int | None = None
    kind = "deploy"
    answers = ("deploy",)

    def __str__(self) -> str:
        velocity = self.velocity is not None and f"velocity {self.velocity}"
        return line_of(self.unit, "deploy", coordinates(self.at), self.course and f"course {self.course}", velocity)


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


@dataclass(frozen=True, slots=True)
class SetPower(Order):
    move: int | None = None
    attack: int | None = None
    defence: int | None = None
    repair: int | None = None
    kind = "power"
    answers = ("orders",)

    @property
    def is_idle(self) -> bool:
        return not self.pools

    @property
    def pools(self) -> dict[str, int]:
        """Those that are given a figure."""
        pools = {"move": self.move, "attack": self.attack, "defence": self.defence, "repair": self.repair}
        return {pool: amount for pool, amount in pools.items() if amount is not None}

    def __str__(self) -> str:
        return line_of(self.unit, "power", *[f"{pool[0].upper()}{n}" for pool, n in self.pools.items()] or ["auto"])


@dataclass(frozen=True, slots=True)
class Launch(Order):
    groups: tuple[str, ...]
    kind = "launch"
    answers = ("orders",)

    @property
    def is_idle(self) -> bool:
        return not self.groups

    def merged_with(self, earlier: Order) -> Self:
        if isinstance(earlier, Launch) and earlier.unit == self.unit and self.groups:
            return replace(self, groups=tuple(dict.fromkeys(earlier.groups + self.groups)))
        return self

    def __str__(self) -> str:
        return line_of(self.unit, "launch", *self.groups or ["none"])


@dataclass(frozen=True, slots=True)
class FireSalvo(Order):
    aim: str | Point | None  # a ship, a point, or no salvo at all
    launcher: str | None = None
    kind = "salvo"
    answers = ("orders",)

    @property
    def slot(self) -> Hashable:
        # Until it has a launcher it displaces no other salvo.
        return None if self.aim is None else self.launcher or object()

    @property
    def is_idle(self) -> bool:
        return self.aim is None

    def __str__(self) -> str:
        aim = coordinates(self.aim) if isinstance(self.aim, tuple) else self.aim or "none"
        return line_of(self.unit, self.kind, aim, self.launcher)


@dataclass(frozen=True, slots=True)
class FireBolt(FireSalvo):
    kind = "bolt"


@dataclass(frozen=True, slots=True)
class FireMissile(FireSalvo):
    kind = "missile"
