"""What happened, as data, and how it is told."""

from dataclasses import dataclass, field

from bot.core.viewers import Audience

SMALL_PRINT = "-# "  # a report puts an outcome that starts with this among the dice


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. Its class name and fields are its kind and keys in the export."""

    audience: Audience = field(default=None, kw_only=True)


@dataclass(frozen=True, slots=True)
class NotFollowed(Event):
    """An order that `add_order` had passed could not be carried out. The referee tells whoever commands the unit."""

    unit: str
    line: str
    reason: str  # a sentence or two of markdown: why, and what was done instead


@dataclass(frozen=True, slots=True)
class LoggedEvent:
    """An event, with when it happened."""

    turn: int
    step: str
    event: Event


@dataclass(frozen=True, slots=True)
class EventText:
    """An event in words. A crowded report drops the working first, then routine outcomes."""

    outcome: str
    working: tuple[str, ...] = ()
    routine: bool = False
