"""Events in words: the outcome, and then the dice that led to it."""

from bot.core.events import Event, EventText, NotFollowed
from bot.core.text import code
from bot.games.fullthrust.events.systems import SystemEvent
from bot.games.fullthrust.narration.combat import narrate_fire, narrate_morale_and_markers, narrate_turn_end
from bot.games.fullthrust.narration.movement import narrate_declaration, narrate_movement, narrate_preparation
from bot.games.fullthrust.state import Table


def narrate(table: Table, event: Event) -> EventText:
    if isinstance(event, NotFollowed):
        return EventText(f"{code(event.line)} could not be followed. {event.reason}")
    if isinstance(event, SystemEvent):
        return event.narrate()
    return (
        narrate_preparation(event)
        or narrate_movement(table, event)
        or narrate_morale_and_markers(event)
        or narrate_declaration(event)
        or narrate_fire(table, event)
        or narrate_turn_end(table, event)
    )
