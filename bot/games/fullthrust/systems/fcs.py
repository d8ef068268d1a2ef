"""Fire control, and the Sa'Vasku cortex. Each lets a ship fire at one more target."""

from bot.games.fullthrust.registry import FIRE_CONTROLS
from bot.games.fullthrust.specs.base import Spec
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System

LAST_ONE = 10  # the repair priority when none works, so that the ship cannot fire at all


class FireControl(Spec):
    name = "fcs"
    aliases: tuple[str, ...] = ("firecon", "firecontrol")
    builder_names: tuple[str, ...] = ("fireControl",)
    manager_names = ("fire_control",)
    points_per_mass = 4
    job = FIRE_CONTROLS
    glyph = "sensor"
    repair_priority = 3.5
    repair_group = "weapons"

    def need_of_repair(self, ship: Ship, system: System) -> float:
        return self.repair_priority if ship.working(FIRE_CONTROLS) else LAST_ONE


class Cortex(FireControl):
    name = "cortex"
    stands_in_for = "fcs"
    aliases = builder_names = ()
    manager_names = ("cortex",)
    on_crewed_ships, on_living_ships = False, True


SPECS = [FireControl(), Cortex()]
