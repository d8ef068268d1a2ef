"""Orders for a battle."""

from dataclasses import dataclass
from typing import Literal

from bot.games.campaign.hexes import numbered
from bot.games.campaign.orders.lines import Line, Risk
from bot.games.campaign.ship_lists import Pick, joined

LossPolicy = Literal["spread", "fighters", "sacrifice"]
RetreatCondition = Literal["now", "never", "weaker", "outgunned"]


@dataclass(frozen=True, slots=True)
class Force(Line):
    ships: tuple[Pick, ...] = ()
    squadrons: tuple[str, ...] = ()
    best: bool = True  # the best that can be had without those listed
    kind = "force"
    instead = "The best force fought instead."
    answers = ("forces",)

    def words(self) -> tuple[object, ...]:
        listed = joined([*self.ships, *self.squadrons])
        return "force", ("without" if listed else "best") * self.best, listed


@dataclass(frozen=True, slots=True)
class Intensity(Line):
    level: int | None  # None is chosen by the odds, each round
    kind = "intensity"
    answers = ("forces",)

    def words(self) -> tuple[object, ...]:
        return "intensity", self.level or "odds"


@dataclass(frozen=True, slots=True)
class Direct(Line):
    targets: tuple[Pick, ...] | None = None  # the first that can be paid for; None is the best
    kill: bool = False
    kind = "direct"
    answers = ("directed",)

    @property
    def is_idle(self) -> bool:
        return self.targets == ()

    def words(self) -> tuple[object, ...]:
        targets = "best" if self.targets is None else " else ".join(map(str, self.targets)) or "none"
        return "direct", targets, "kill" * self.kill


@dataclass(frozen=True, slots=True)
class CraftLoss:
    """So many `fighters` or `pfs` from ships, or from the squadron with this tag. With no count, all."""

    source: str
    count: int | None = None

    def __str__(self) -> str:
        return f"{self.count} {self.source}" if self.count else self.source


@dataclass(frozen=True, slots=True)
class Take(Risk):
    first: tuple[Pick | CraftLoss, ...] = ()
    policy: LossPolicy = "spread"  # for whatever the list does not cover
    kind = "take"
    instead = "The losses were taken as `take spread` instead."
    answers = ("losses",)

    def words(self) -> tuple[object, ...]:
        policy = "fighters first" if self.policy == "fighters" else self.policy
        return "take", joined(self.first), (f"then {policy}" * (self.policy != "spread") if self.first else policy)


@dataclass(frozen=True, slots=True)
class Retreat(Line):
    nerve: RetreatCondition = "now"
    rounds: int = 1  # not before so many
    to: int | None = None
    kind = "retreat"
    answers = ("retreat",)

    @property
    def is_idle(self) -> bool:
        return self.nerve == "never"

    def words(self) -> tuple[object, ...]:
        if self.nerve == "never":
            return ("stay",)
        condition = f"if {self.nerve}" * (self.nerve != "now")
        return "retreat", self.to and f"to {numbered(self.to)}", f"after {self.rounds}" * (self.rounds > 1), condition
