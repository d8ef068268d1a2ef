"""A GM's edits to a skirmish."""

from bot.core.text import plain
from tests.games.fullthrust.skirmish import GAME


def edit(battle, *lines):
    return plain("\n".join(said for line in lines for said in GAME.editing.apply(battle.state, line, None)))
