"""Starfighter's stages and orders."""

from dataclasses import dataclass, field
from typing import Literal

from bot.core.orders import Order
from bot.games.starfighter.state import Throttle

Aim = Literal["chase", "tail", "evade", "run"]
Path = tuple[str, ...]  # of F, L, R, LL and RR


@dataclass(frozen=True, slots=True)
class SetThrottle(Order):
    throttle: Throttle
    kind = "throttle"
    answers = ("throttle",)

    def __str__(self) -> str:
        return f"{self.unit} throttle {self.throttle}"


@dataclass(frozen=True, slots=True)
class Move(Order):
    path: Path
    withdraw: bool = False  # the player knows that it leaves the board (SF-8)
    quarry: str | None = field(default=None, compare=False)  # whom the intention that chose this path was after
    kind = "move"
    answers = ("move",)

    def __str__(self) -> str:
        return " ".join([self.unit, *self.path, *["withdraw"] * self.withdraw])


@dataclass(frozen=True, slots=True)
class Intention(Order):
    """A move that is worked out when the craft's turn comes, from where the others are by then."""

    aim: Aim
    target: str | None = None
    kind = "move"
    answers = ("move",)

    def __str__(self) -> str:
        return " ".join(filter(None, [self.unit, self.aim, self.target]))


@dataclass(frozen=True, slots=True)
class Fire(Order):
    targets: tuple[str, ...]  # the first that is in its sights
    kind = "fire"
    answers = ("fire",)

    def __str__(self) -> str:
        return f"{self.unit} fire {' else '.join(self.targets)}"


@dataclass(frozen=True, slots=True)
class HoldFire(Order):
    kind = "fire"
    answers = ("fire",)

    @property
    def is_idle(self) -> bool:
        return True

    def __str__(self) -> str:
        return f"{self.unit} hold fire"


@dataclass(frozen=True, slots=True)
class Hold(Order):
    """Keep the same throttle, fly straight, or hold fire."""

    answers = ("fire", "throttle", "move")

    def __str__(self) -> str:
        return f"{self.unit} hold"
