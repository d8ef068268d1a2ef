"""Events in words: the outcome, and then the dice that led to it."""

from bot.core.events import Event, NotFollowed, Telling
from bot.core.text import code
from bot.games.fullthrust.narration.fighting import aftermath, combat, mishap
from bot.games.fullthrust.narration.manoeuvres import declaration, movement, preparation
from bot.games.fullthrust.state import Table


def narrate(table: Table, event: Event) -> Telling:
    if isinstance(event, NotFollowed):
        return Telling(f"{code(event.line)} could not be followed. {event.reason}")
    return (
        preparation(event)
        or movement(table, event)
        or mishap(event)
        or declaration(event)
        or combat(table, event)
        or aftermath(table, event)
    )
