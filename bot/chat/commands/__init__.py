"""The slash commands."""

from typing import Any

from discord import app_commands

from bot.chat.commands import edit as edit  # it adds itself to `/gm`
from bot.chat.commands import fleet, game, gm, look, play, preferences, privacy, reference
from bot.chat.commands import report as report  # adds itself to /game

COMMANDS: list[app_commands.Group | app_commands.Command[Any, ..., None]] = [
    game.game,
    fleet.fleet,
    gm.gm,
    play.turn_,
    play.orders,
    play.declare,
    play.activate,
    play.plan,
    play.ready,
    play.unready,
    play.roll,
    look.status,
    look.map_,
    look.unit_,
    look.log,
    look.help_,
    reference.odds_,
    reference.rule,
    preferences.pace_,
    preferences.doctrine_,
    preferences.notify_,
    privacy.privacy_,
]
