"""Point defence, fire and repairs."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Self

from bot.core.orders import Order
from bot.games.fullthrust.orders.base import line_of


@dataclass(frozen=True, slots=True)
class Defend(Order):
    target: str
    mounts: tuple[str, ...] = ()
    kind = "pd"
    answers = ("defence",)

    @property
    def slot(self) -> Hashable:
        return self.target

    def merged_with(self, earlier: Order) -> Self:
        if isinstance(earlier, Defend) and (earlier.unit, earlier.target) == (self.unit, self.target):
            return replace(self, mounts=(earlier.mounts or ("pds",)) + self.mounts) if self.mounts else self
        return self

    def __str__(self) -> str:
        return line_of(self.unit, "pd", self.target, *self.mounts)


@dataclass(frozen=True, slots=True)
class Volley:
    target: str
    weapons: tuple[str, ...] = ()  # none named is all that bear
    system: str | None = None  # what it aims at, with guns that can
    power: int | None = None  # for a gun that is fed
    load: str | None = None  # for guns that have a choice of what they fire

    def __str__(self) -> str:
        return line_of(
            self.target,
            *self.weapons,
            self.load,
            self.power is not None and f"power {self.power}",
            self.system and f"at {self.system}",
        )


@dataclass(frozen=True, slots=True)
class Fire(Order):
    volleys: tuple[Volley, ...] = ()
    fallbacks: tuple[tuple[Volley, ...], ...] = ()
    kind = "fire"
    answers = ("activation",)

    def __str__(self) -> str:
        plans = (", ".join(map(str, volleys)) for volleys in (self.volleys, *self.fallbacks))
        return line_of(self.unit, "fire", " else ".join(plans))


@dataclass(frozen=True, slots=True)
class Repair(Order):
    system: str
    parties: int | None = None  # None is as many as can work on it
    kind = "repair"
    answers = ("repairs",)

    def same_subject(self, other: Order) -> bool:
        # Parties that the player has not used are still the pilot's to assign.
        if isinstance(other, Repair):
            return (self.unit, self.system) == (other.unit, other.system)
        return Order.same_subject(self, other)

    def __str__(self) -> str:
        return line_of(self.unit, "repair", self.system, self.parties is not None and f"with {self.parties}")
