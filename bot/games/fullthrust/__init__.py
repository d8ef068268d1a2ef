"""Full Thrust: Fleet Book ships, with J L Hilal's turn sequence and fighter rules."""

from bot.games.fullthrust.systems import register_all

register_all()
