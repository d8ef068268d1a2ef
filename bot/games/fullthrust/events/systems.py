"""The base of the events that ship systems define."""

from dataclasses import dataclass

from bot.core.events import Event, EventText


@dataclass(frozen=True, slots=True)
class SystemEvent(Event):
    """Its class name and fields are its kind and keys in the public export."""

    def narrate(self) -> EventText:
        raise NotImplementedError
