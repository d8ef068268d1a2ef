"""The registry of games. A new game is one folder here and its `Game` below."""

from bot.core.game import AnyGame
from bot.games.campaign.game import CAMPAIGN
from bot.games.fullthrust.game import FULL_THRUST
from bot.games.starfighter.game import STARFIGHTER

GAMES: dict[str, AnyGame] = {game.id: game for game in (FULL_THRUST, STARFIGHTER, CAMPAIGN)}
