"""Ships, fighter groups and ordnance markers: everything here is public."""

from bot.games.fullthrust.units.craft import GROUP_SIZE, SALVO_SIZE, Attack, Group, Role, Salvo
from bot.games.fullthrust.units.ships import MOST_THRUST, Power, Ship

__all__ = [
    "GROUP_SIZE",
    "MOST_THRUST",
    "SALVO_SIZE",
    "Attack",
    "Group",
    "Power",
    "Role",
    "Salvo",
    "Ship",
    "SmallCraft",
    "Unit",
]

Unit = Ship | Group | Salvo
SmallCraft = Group | Salvo
