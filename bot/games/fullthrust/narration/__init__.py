"""Events in words: the outcome, and then the dice that led to it."""

from bot.core.events import Event, Telling
from bot.games.fullthrust.narration.fighting import aftermath, combat, mishap
from bot.games.fullthrust.narration.manoeuvres import declaration, movement, preparation
from bot.games.fullthrust.state import Table


def narrate(table: Table, event: Event) -> Telling:
    return (
        preparation(event)
        or movement(table, event)
        or mishap(event)
        or declaration(event)
        or combat(table, event)
        or aftermath(table, event)
    )
