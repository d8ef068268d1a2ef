"""Events in words: the outcome, and then the dice that led to it."""

from bot.core.events import Event, EventText, NotFollowed
from bot.core.text import code
from bot.games.fullthrust.events.systems import SystemEvent
from bot.games.fullthrust.narration.fighting import aftermath, combat, mishap
from bot.games.fullthrust.narration.manoeuvres import declaration, movement, preparation
from bot.games.fullthrust.state import Table


def narrate(table: Table, event: Event) -> EventText:
    if isinstance(event, NotFollowed):
        return EventText(f"{code(event.line)} could not be followed. {event.reason}")
    if isinstance(event, SystemEvent):
        return event.narrate()
    return (
        preparation(event)
        or movement(table, event)
        or mishap(event)
        or declaration(event)
        or combat(table, event)
        or aftermath(table, event)
    )
