"""Which bundled scenario belongs to which game."""

from functools import cache

from bot.games import GAMES
from bot.referee.scenarios import bundled

OWN_FLEETS = "fleets"  # asks the demo for no scenario


@cache
def menu_of_scenarios() -> dict[str, list[str]]:
    """Their names, under each game's title."""
    return {
        game.title: [name for name, file in bundled().items() if game.scenarios.joinpath(file.name).is_file()]
        for game in GAMES.values()
    }
