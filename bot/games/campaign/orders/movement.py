"""Orders that move fleets, or keep them still."""

from dataclasses import dataclass, field

from bot.core.orders import Order
from bot.games.campaign.events import Detached
from bot.games.campaign.hexes import numbered
from bot.games.campaign.orders.lines import Line, Risk
from bot.games.campaign.ship_lists import Pick, joined
from bot.games.campaign.state import Reaction


@dataclass(frozen=True, slots=True)
class Hold(Line):
    """Do nothing that need not be done."""

    fleet: bool = True
    at: int | None = field(default=None, compare=False)  # where the fleet was when the order was tried

    @property
    def is_idle(self) -> bool:
        return True

    @property
    def stages(self) -> tuple[str, ...]:
        return ("movement", "retreat", "retrograde") if self.fleet else ("production", "movement", "transfers")

    def allowed_in(self, stage: str) -> bool:
        return True

    def same_subject(self, other: Order) -> bool:
        return self.unit == other.unit and not isinstance(other, React | Split)

    def words(self) -> tuple[object, ...]:
        return ("hold",)


@dataclass(frozen=True, slots=True)
class Move(Line):
    waypoints: tuple[int, ...]
    press_on: bool = False  # leave ships behind to hold an enemy that pins it
    kind = "move"
    answers = ("movement",)

    def words(self) -> tuple[object, ...]:
        return "move", *map(numbered, self.waypoints), "press on" * self.press_on


@dataclass(frozen=True, slots=True)
class Join(Risk):
    fleet: str
    kind = "move"
    answers = ("movement",)

    def words(self) -> tuple[object, ...]:
        return "join", self.fleet


@dataclass(frozen=True, slots=True)
class Split(Risk):
    ships: tuple[Pick, ...]
    squadrons: tuple[str, ...] = ()
    waypoints: tuple[int, ...] = ()
    fleet: str | None = None  # which they join
    tag: str | None = None  # of the new fleet, if it is not simply the next
    kind = "split"
    answers = ("movement",)

    @property
    def slot(self) -> tuple[Pick, ...] | str:
        return self.tag or self.ships

    def same_subject(self, other: Order) -> bool:
        """The ships that stay behind may still be told to hold."""
        return self.unit == other.unit and isinstance(other, Split)

    @property
    def formed(self) -> str | None:
        """The tag that the detached ships were given when the order was tried, unless they joined another fleet."""
        return None if self.fleet else next((each.fleet for each in self.effects if isinstance(each, Detached)), None)

    def words(self) -> tuple[object, ...]:
        goal = self.fleet or " ".join(map(numbered, self.waypoints))
        squadrons = self.squadrons and f"with {joined(self.squadrons)}"
        return "split", joined(self.ships), squadrons, self.tag and f"as {self.tag}", goal and f"to {goal}"


@dataclass(frozen=True, slots=True)
class React(Line):
    when: Reaction | None  # None goes back to doctrine
    once: bool = False
    kind = "react"
    answers = ("movement",)

    @property
    def is_idle(self) -> bool:
        return self.when == "never"

    def same_subject(self, other: Order) -> bool:
        return self.unit == other.unit and isinstance(other, React)

    def words(self) -> tuple[object, ...]:
        return "react", self.when or "default", "this turn" * self.once


@dataclass(frozen=True, slots=True)
class Retrograde(Line):
    to: int
    kind = "retrograde"
    answers = ("retrograde",)

    def words(self) -> tuple[object, ...]:
        return "retrograde", numbered(self.to)
