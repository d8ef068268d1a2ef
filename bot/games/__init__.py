"""The registry of games. A new game is one folder here and its class below."""

from bot.core.game import AnyGame
from bot.games.campaign.game import Campaign
from bot.games.fullthrust.game import FullThrust
from bot.games.starfighter.game import Starfighter

GAMES: dict[str, AnyGame] = {game.id: game for game in (FullThrust(), Starfighter(), Campaign())}
