"""The registry of games. A new game is one folder here and one line below."""

from bot.core.game import AnyGame
from bot.games.campaign.game import Campaign
from bot.games.fullthrust.game import FullThrust
from bot.games.starfighter.game import Starfighter

GAMES: dict[str, AnyGame] = {
    "fullthrust": FullThrust(),
    "starfighter": Starfighter(),
    "campaign": Campaign(),
}
