"""The Kra'Vak MKP pack: one shot of one beam die, whose every hit pierces for 4."""

from bot.core.dice import Pool
from bot.games.fullthrust.rules.gun_pools import Aim
from bot.games.fullthrust.rules.pools import BEAM_SCORES, needing
from bot.games.fullthrust.specs.guns import Gun
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System

AT_SHIP = Pool(1, BEAM_SCORES[0], why="for hits of 4", then=4)


class MkpPack(Gun):
    name = "mkp"
    title = "MKP pack"
    builder_names = manager_names = ("mkp",)
    builder_race = "kravak"
    points_per_mass = 4
    reach = 12
    penetration = "piercing"
    one_shot = True
    repair_priority = 0

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        return AT_SHIP if isinstance(aim.target, Ship) else needing(5)


SPECS = [MkpPack()]
