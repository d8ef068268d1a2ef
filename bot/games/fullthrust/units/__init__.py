"""Ships, fighter groups and ordnance markers: everything here is public.

They and their systems are dataclasses, whose fields are several times as quick to read as a model's.
"""

from bot.games.fullthrust.units.craft import GROUP_SIZE, SALVO_SIZE, Attack, Group, Marker, Role
from bot.games.fullthrust.units.ships import BEST_SCREEN, MOST_THRUST, Power, Ship

__all__ = [
    "BEST_SCREEN",
    "GROUP_SIZE",
    "MOST_THRUST",
    "SALVO_SIZE",
    "Attack",
    "Group",
    "Marker",
    "Power",
    "Role",
    "Ship",
    "SmallCraft",
    "Unit",
]

Unit = Ship | Group | Marker
SmallCraft = Group | Marker
