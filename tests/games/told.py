"""What a game's `reckon` says of some happenings, once they have been through an export."""

import json
from types import SimpleNamespace

from bot.core.text import plain
from bot.referee.sitting import Sitting


def reckoned(game, state, happenings):
    """By side: its score, its losses and its best units."""
    sitting = Sitting(SimpleNamespace(game=game, view=lambda side: game.view(state, side)), 0)
    sitting.log_happenings(happenings)
    events = [{"turn": entry.turn, **json.loads(entry.data)} for entry in sitting.entries]
    return {
        each.side: (each.score, [*map(plain, each.losses)], [*map(plain, each.best)])
        for each in game.reckon(game.view(state, None), events)
    }
