"""Orders and the decisions that they answer, in any game."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple, Self

Command = Literal["orders", "declare", "activate"]


@dataclass(frozen=True, slots=True)
class Stage:
    """A point in the turn at which players decide something."""

    name: str
    step: str
    title: str
    command: Command
    stop: str  # the stop at which a player at standard pace answers it
    starts_stop: bool = False  # whether its stop can be held here
    at_every_pace: bool = False  # even express players are asked
    each_time: bool = False  # standard players are asked whenever it comes round, like live ones
    predictable: bool = False  # it can be previewed exactly, so a line sent early at its stop is judged at once
    as_shown: bool = False  # a suggestion shown earlier at its stop runs as shown; otherwise doctrine chooses afresh
    condition: str = ""  # if it may never come, when it does: "if intercepted"
    repeats: bool = False  # it is part of a round that may be played again, and its lines stand for every round
    alternating: bool = False  # one order is carried out, and then the stage comes round again
    secret: bool = False  # its orders stay hidden after it closes
    breaks: tuple[str, ...] = ()  # the conditions on which a plan for it may stop and ask
    second_command: Command | None = None  # a second command that takes its lines

    def takes(self, command: Command) -> bool:
        return command in (self.command, self.second_command)


class Decision(NamedTuple):
    """One unit's question. Its legal answers are `Orders.choices`, and its default is the pilot's."""

    stage: str
    side: str
    unit: str
    forced: bool = False  # there is only one answer worth giving, so nobody is asked
    about: Hashable = None  # if the unit may be asked again, the `Order.slot` that answers this question
    split_from: str | None = None  # the unit that it was part of, whose lines it follows if it has none


@dataclass(frozen=True, slots=True)
class Order:
    """One line of the order language. `str` gives the line, which reads back as the same order."""

    unit: str
    omitted: str = field(default="", compare=False, kw_only=True)  # what `add_order` left out of the line, and why
    kind: ClassVar[str] = ""
    answers: ClassVar[tuple[str, ...]] = ()
    single_use: ClassVar[bool] = False  # it is used up when it runs, even in a round that repeats

    @property
    def is_idle(self) -> bool:
        """Whether it spends, moves and fires nothing."""
        return False

    @property
    def stages(self) -> tuple[str, ...]:
        """The stages that it could answer, likeliest first."""
        return self.answers

    def allowed_in(self, stage: str) -> bool:
        """Whether it may be written under a stage's heading."""
        return stage in self.stages

    @property
    def slot(self) -> Hashable:
        """Tells apart orders of one kind that a unit may hold together, such as one per launcher."""
        return None

    def replaces(self, earlier: Order) -> bool:
        return self.same_subject(earlier) and (self.slot is None or earlier.slot in (None, self.slot))

    def same_subject(self, other: Order) -> bool:
        """Whether it speaks to the same matter. An order of no kind speaks for the whole unit."""
        return self.unit == other.unit and (self.kind == other.kind or not self.kind or not other.kind)

    def answers_decision(self, decision: Decision) -> bool:
        return self.unit == decision.unit and (decision.about is None or self.slot in (None, decision.about))

    def merged_with(self, earlier: Order) -> Self:
        """This order combined with an earlier one that was sent in the same message."""
        return self


@dataclass(frozen=True, slots=True)
class Break(Order):
    """Stop my battle plan and ask me, if this happens."""

    condition: str
    stage: str
    kind = "break"

    @property
    def stages(self) -> tuple[str, ...]:
        return (self.stage,)

    @property
    def slot(self) -> Hashable:
        return self.condition

    def __str__(self) -> str:
        return f"break if {self.condition}"


@dataclass(frozen=True, slots=True)
class Clear(Order):
    """Withdraws the lines written for a unit or, with no unit, the breaks."""

    def __str__(self) -> str:
        return f"{self.unit or 'break'} clear"


@dataclass(frozen=True, slots=True)
class Choice:
    """An order worth offering, if `Orders.add_order` passes it."""

    order: Order
    menu: str | None = None  # which of the panel's menus lists it; None is for autocomplete alone


@dataclass(frozen=True, slots=True)
class Topic:
    """A matter that doctrine settles. The first answer is the default."""

    name: str
    title: str
    answers: Mapping[str, str]
    stages: tuple[str, ...] = ()  # those whose decisions it settles


@dataclass(frozen=True, slots=True)
class Doctrine:
    """One side's standing orders: by unit and topic, with "" for the whole side."""

    answers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def on(self, topic: Topic, unit: str = "") -> str:
        for scope in (unit, ""):
            if answer := self.answers.get(scope, {}).get(topic.name):
                return answer
        return next(iter(topic.answers))
