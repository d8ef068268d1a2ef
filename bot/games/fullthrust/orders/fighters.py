"""Missions, attacks and interceptions."""

from collections.abc import Hashable
from dataclasses import dataclass

from bot.core.orders import Order
from bot.games.fullthrust.orders.base import coordinates, line_of
from bot.games.fullthrust.state import Mission, Stance


@dataclass(frozen=True, slots=True)
class Fly(Order):
    mission: Mission
    kind = "mission"
    answers = ("missions",)

    def __str__(self) -> str:
        mission = self.mission
        where = coordinates(mission.point) if mission.point else mission.target
        return line_of(self.unit, mission.task, where, f"{mission.range:g}" if mission.task == "standoff" else "")


@dataclass(frozen=True, slots=True)
class Strike(Order):
    target: str
    close: bool = False
    system: str | None = None
    store: str | None = None
    ace: bool = False
    kind = "attack"
    answers = ("attacks", "parting")

    def __str__(self) -> str:
        return line_of(
            self.unit,
            "attack",
            self.target,
            self.store and f"with {self.store}",
            self.ace and "ace",
            self.close and "close",
            self.system,
        )


@dataclass(frozen=True, slots=True)
class Dogfight(Order):
    targets: tuple[str, ...]
    kind = "attack"

    @property
    def stages(self) -> tuple[str, ...]:
        return ("attacks", "retaliation", "furballs") if len(self.targets) == 1 else ("furballs",)

    def __str__(self) -> str:
        return line_of(self.unit, "dogfight", *self.targets)


@dataclass(frozen=True, slots=True)
class Retaliate(Order):
    """If driven off, dogfight the escort that did it, whichever that is."""

    kind = "attack"
    answers = ("retaliation",)

    def __str__(self) -> str:
        return f"{self.unit} retaliate"


@dataclass(frozen=True, slots=True)
class Intercept(Order):
    target: str | None  # None is the strongest attacker, whoever that turns out to be
    stance: Stance
    kind = "intercept"
    answers = ("intercepts",)

    def __str__(self) -> str:
        return line_of(self.unit, "intercept", self.target, self.stance)


@dataclass(frozen=True, slots=True)
class Respond(Order):
    fight: bool
    escort: str | None = None  # None answers every interceptor that no other line names

    @property
    def slot(self) -> Hashable:
        return self.escort

    def same_subject(self, other: Order) -> bool:
        if isinstance(other, Respond):
            return self.unit == other.unit and self.escort in (None, other.escort)
        return Order.same_subject(self, other)

    def replaces(self, earlier: Order) -> bool:
        return self.same_subject(earlier) and (not isinstance(earlier, Respond) or self.escort == earlier.escort)

    @property
    def stages(self) -> tuple[str, ...]:
        return ("responses", "retaliation") if self.fight else ("responses",)

    def __str__(self) -> str:
        return line_of(self.unit, "fight" if self.fight else "continue", self.escort)
