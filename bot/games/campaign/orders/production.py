"""Orders for ships, support and squadrons."""

from dataclasses import dataclass
from typing import Literal

from bot.games.campaign.orders.lines import Line
from bot.games.campaign.ship_lists import Pick, joined


@dataclass(frozen=True, slots=True)
class Build(Line):
    ships: tuple[Pick, ...]
    kind = "build"
    answers = ("production",)

    @property
    def is_idle(self) -> bool:
        return not self.ships

    def words(self) -> tuple[object, ...]:
        return "build", joined(self.ships) or "none"


@dataclass(frozen=True, slots=True)
class Repair(Line):
    ships: tuple[Pick, ...] | None = None  # None is all that can be paid for
    kind = "repair"
    answers = ("production",)

    @property
    def is_idle(self) -> bool:
        return self.ships == ()

    def words(self) -> tuple[object, ...]:
        return "repair", "all" if self.ships is None else joined(self.ships) or "none"


@dataclass(frozen=True, slots=True)
class Support(Line):
    how: Literal["expedition", "adopted"] | None
    host: str | None = None
    kind = "support"
    answers = ("production",)

    def words(self) -> tuple[object, ...]:
        return {"expedition": "expedition", "adopted": "adopt", None: "recall"}[self.how], self.host


@dataclass(frozen=True, slots=True)
class Assign(Line):
    fleet: str | None  # None takes the counter off
    kind = "assign"
    answers = ("production", "movement", "transfers")
    single_use = True

    def words(self) -> tuple[object, ...]:
        return ("assign", self.fleet) if self.fleet else ("release",)


@dataclass(frozen=True, slots=True)
class Buy(Line):
    """For a squadron, or for the berths that a fleet's carriers have emptied into one."""

    number: int
    kind = "buy"
    answers = ("production",)

    @property
    def is_idle(self) -> bool:
        return not self.number

    def words(self) -> tuple[object, ...]:
        return "buy", str(self.number)


@dataclass(frozen=True, slots=True)
class Transfer(Line):
    number: int | None  # None is as many as can go
    way: Literal["to", "from"]
    other: str  # a fleet, a base or another squadron
    kind = "transfer"
    answers = ("production", "movement", "transfers")
    single_use = True

    @property
    def slot(self) -> str:
        return self.other

    def words(self) -> tuple[object, ...]:
        return "transfer", self.number or "all", self.way, self.other
