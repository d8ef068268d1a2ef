"""The campaign's stages and orders."""

from dataclasses import dataclass, field
from typing import Literal

from bot.core.events import Event
from bot.core.orders import Order, Stage
from bot.games.campaign.grid import numbered
from bot.games.campaign.lists import Pick, joined
from bot.games.campaign.state import Reaction

STAGES = (
    Stage("income", "1", "economics", "orders", "orders"),
    Stage("production", "2", "production", "orders", "orders", opens=True, at_every_pace=True, foreseen=True),
    Stage("movement", "3", "movement", "orders", "orders", opens=True, at_every_pace=True, foreseen=True),
    Stage("forces", "4A", "battle forces", "declare", "battle", opens=True, also="orders"),
    Stage("directed", "4B", "directed damage", "declare", "battle", also="orders"),
    Stage("losses", "4C", "losses", "declare", "battle", also="orders"),
    Stage("transfers", "4D", "fighter transfers", "declare", "battle", also="orders"),
    Stage("retreat", "4E", "retreat", "declare", "battle", also="orders"),
    Stage("retrograde", "5", "retrograde", "orders", "retrograde", opens=True),
)
BY_NAME = {stage.name: stage for stage in STAGES}
ROUND = tuple(stage.name for stage in STAGES if stage.stop == "battle")
Habit = Literal["spread", "fighters", "sacrifice"]
Nerve = Literal["now", "never", "weaker", "outgunned"]


@dataclass(frozen=True, slots=True)
class Line(Order):
    """An order that has been tried carries what it would cause."""

    effects: tuple[Event, ...] = field(default=(), compare=False, kw_only=True)

    def __str__(self) -> str:
        return " ".join(str(word) for word in (self.unit, *self.words()) if word)

    def words(self) -> tuple[object, ...]:
        return (self.kind,)


@dataclass(frozen=True, slots=True)
class Risk(Line):
    """An order that might strand fighters, and is then followed only if it says `anyway` (5H.24)."""

    anyway: bool = field(default=False, kw_only=True)
    losing: str | None = field(default=None, kw_only=True)  # the squadron that loses them first

    def __str__(self) -> str:
        return Line.__str__(self) + " anyway" * self.anyway + f" losing {self.losing}" * bool(self.losing)


@dataclass(frozen=True, slots=True)
class Hold(Line):
    """Do nothing that need not be done."""

    fleet: bool = True

    @property
    def stages(self) -> tuple[str, ...]:
        return ("movement", "retreat", "retrograde") if self.fleet else ("production", "movement", "transfers")

    def fits(self, stage: str) -> bool:
        return True

    def settles(self, other: Order) -> bool:
        return self.unit == other.unit and not isinstance(other, React)

    def words(self) -> tuple[object, ...]:
        return ("hold",)


@dataclass(frozen=True, slots=True)
class Build(Line):
    ships: tuple[Pick, ...]
    kind = "build"
    answers = ("production",)

    def words(self) -> tuple[object, ...]:
        return "build", joined(self.ships) or "none"


@dataclass(frozen=True, slots=True)
class Repair(Line):
    ships: tuple[Pick, ...] | None = None  # None is all that can be paid for
    kind = "repair"
    answers = ("production",)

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

    def words(self) -> tuple[object, ...]:
        return ("assign", self.fleet) if self.fleet else ("release",)


@dataclass(frozen=True, slots=True)
class Buy(Line):
    """For a squadron, or for the berths that a fleet's carriers have emptied into one."""

    number: int
    kind = "buy"
    answers = ("production",)

    def words(self) -> tuple[object, ...]:
        return "buy", str(self.number)


@dataclass(frozen=True, slots=True)
class Transfer(Line):
    number: int | None  # None is as many as can go
    way: Literal["to", "from"]
    other: str  # a fleet, a base or another squadron
    kind = "transfer"
    answers = ("production", "movement", "transfers")

    @property
    def part(self) -> str:
        return self.other

    def words(self) -> tuple[object, ...]:
        return "transfer", self.number or "all", self.way, self.other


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
    kind = "split"
    answers = ("movement",)

    @property
    def part(self) -> tuple[Pick, ...]:
        return self.ships

    def words(self) -> tuple[object, ...]:
        goal = self.fleet or " ".join(map(numbered, self.waypoints))
        return "split", joined(self.ships), self.squadrons and f"with {joined(self.squadrons)}", goal and f"to {goal}"


@dataclass(frozen=True, slots=True)
class React(Line):
    when: Reaction | None  # None goes back to doctrine
    once: bool = False
    kind = "react"
    answers = ("movement",)

    def settles(self, other: Order) -> bool:
        return self.unit == other.unit and isinstance(other, React)

    def words(self) -> tuple[object, ...]:
        return "react", self.when or "default", "this turn" * self.once


@dataclass(frozen=True, slots=True)
class Force(Line):
    ships: tuple[Pick, ...] = ()
    squadrons: tuple[str, ...] = ()
    best: bool = True  # the best that can be had without those listed
    kind = "force"
    answers = ("forces",)

    def words(self) -> tuple[object, ...]:
        listed = joined([*self.ships, *self.squadrons])
        return "force", ("without" if listed else "best") * self.best, listed


@dataclass(frozen=True, slots=True)
class Intensity(Line):
    level: int
    kind = "intensity"
    answers = ("forces",)

    def words(self) -> tuple[object, ...]:
        return "intensity", self.level


@dataclass(frozen=True, slots=True)
class Direct(Line):
    targets: tuple[Pick, ...] | None = None  # the first that can be paid for; None is the best
    kill: bool = False
    kind = "direct"
    answers = ("directed",)

    def words(self) -> tuple[object, ...]:
        targets = "best" if self.targets is None else " else ".join(map(str, self.targets)) or "none"
        return "direct", targets, "kill" * self.kill


@dataclass(frozen=True, slots=True)
class Craft:
    """So many `fighters` or `pfs` from ships, or from the squadron with this tag. With no count, all."""

    source: str
    count: int | None = None

    def __str__(self) -> str:
        return f"{self.count} {self.source}" if self.count else self.source


@dataclass(frozen=True, slots=True)
class Take(Risk):
    first: tuple[Pick | Craft, ...] = ()
    habit: Habit = "spread"  # for whatever the list does not cover
    kind = "take"
    answers = ("losses",)

    def words(self) -> tuple[object, ...]:
        habit = "fighters first" if self.habit == "fighters" else self.habit
        return "take", joined(self.first), (f"then {habit}" * (self.habit != "spread") if self.first else habit)


@dataclass(frozen=True, slots=True)
class Retreat(Line):
    nerve: Nerve = "now"
    rounds: int = 1  # not before so many
    to: int | None = None
    kind = "retreat"
    answers = ("retreat",)

    def words(self) -> tuple[object, ...]:
        if self.nerve == "never":
            return ("stay",)
        condition = f"if {self.nerve}" * (self.nerve != "now")
        return "retreat", self.to and f"to {numbered(self.to)}", f"after {self.rounds}" * (self.rounds > 1), condition


@dataclass(frozen=True, slots=True)
class Retrograde(Line):
    to: int
    kind = "retrograde"
    answers = ("retrograde",)

    def words(self) -> tuple[object, ...]:
        return "retrograde", numbered(self.to)
