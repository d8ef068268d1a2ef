"""Full Thrust's orders, and the line that each is written as."""

from bot.games.fullthrust.orders.base import Hold, coordinates
from bot.games.fullthrust.orders.combat import Defend, Dump, Fire, Repair, SetAdfc, Volley
from bot.games.fullthrust.orders.fighters import Dogfight, Fly, Intercept, Respond, Retaliate, Strike
from bot.games.fullthrust.orders.helm import (
    Deploy,
    FireBolt,
    FireMissile,
    FireSalvo,
    Grow,
    Jump,
    Launch,
    Move,
    SetPower,
    Shroud,
    Switch,
)

__all__ = [
    "Defend",
    "Deploy",
    "Dogfight",
    "Dump",
    "Fire",
    "FireBolt",
    "FireMissile",
    "FireSalvo",
    "Fly",
    "Grow",
    "Hold",
    "Intercept",
    "Jump",
    "Launch",
    "Move",
    "Repair",
    "Respond",
    "Retaliate",
    "SetAdfc",
    "SetPower",
    "Shroud",
    "Strike",
    "Switch",
    "Volley",
    "coordinates",
]
