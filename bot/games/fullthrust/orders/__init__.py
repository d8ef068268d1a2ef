"""Full Thrust's orders, and the line that each is written as."""

from bot.games.fullthrust.orders.base import Hold, coordinates
from bot.games.fullthrust.orders.combat import Defend, Fire, Repair, Volley
from bot.games.fullthrust.orders.fighters import Dogfight, Fly, Intercept, Respond, Retaliate, Strike
from bot.games.fullthrust.orders.helm import Deploy, FireBolt, FireMissile, FireSalvo, Launch, Move, SetPower
from bot.games.fullthrust.orders.systems import SetCover, Switch, SystemOrder

__all__ = [
    "Defend",
    "Deploy",
    "Dogfight",
    "Fire",
    "FireBolt",
    "FireMissile",
    "FireSalvo",
    "Fly",
    "Hold",
    "Intercept",
    "Launch",
    "Move",
    "Repair",
    "Respond",
    "Retaliate",
    "SetCover",
    "SetPower",
    "Strike",
    "Switch",
    "SystemOrder",
    "Volley",
    "coordinates",
]
