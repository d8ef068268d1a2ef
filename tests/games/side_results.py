"""What a game's `results` says of some events, once they have been through an export."""

import json
from types import SimpleNamespace

from bot.core.text import plain
from bot.core.viewers import PUBLIC
from bot.referee.action_context import ActionContext


def results_by_side(game, state, logged_events):
    """By side: its score, its losses and its best units."""
    context = ActionContext(SimpleNamespace(game=game, view=lambda viewer: game.view(state, viewer)), 0)
    context.log_events(logged_events)
    events = [{"turn": entry.turn, **json.loads(entry.data)} for entry in context.entries]
    return {
        each.side: (each.score, [*map(plain, each.losses)], [*map(plain, each.best)])
        for each in game.display.results(game.view(state, PUBLIC), events)
    }
