"""What happened, as data, and how it is told."""

from dataclasses import dataclass, field

SMALL_PRINT = "-# "  # a report puts an outcome that starts with this among the dice


@dataclass(frozen=True, slots=True)
class Event:
    audience: str | None = field(default=None, kw_only=True)  # one side, or None for everybody


@dataclass(frozen=True, slots=True)
class NotFollowed(Event):
    """An order that `add_order` had passed could not be carried out. The referee tells whoever commands the unit."""

    unit: str
    line: str
    reason: str  # a sentence or two of markdown: why, and what was done instead


@dataclass(frozen=True, slots=True)
class LoggedEvent:
    turn: int
    step: str
    event: Event


@dataclass(frozen=True, slots=True)
class EventText:
    """An event in words. A crowded report drops the working first, then routine outcomes."""

    outcome: str
    working: tuple[str, ...] = ()
    routine: bool = False
