"""The gatling battery: six beam dice at close range, or point defence within its arcs."""

from bot.core.dice import Pool
from bot.games.fullthrust.rules.gun_pools import Aim, beam_dice
from bot.games.fullthrust.rules.point_defence_modes import PointDefenceMode, Rank, full_dice
from bot.games.fullthrust.specs.guns import Gun
from bot.games.fullthrust.units.systems import System


class Gatling(Gun):
    name = "gatling"
    title = "Gatling battery"
    builder_names = ("gatling",)
    manager_names = ("gatling_battery",)
    mass = 2
    points_per_mass = 4
    most_arcs = 3
    reach = 12
    point_defence = PointDefenceMode(full_dice, Rank.DUAL_PURPOSE)

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        return beam_dice(aim.target, dice=6, level=1)


SPECS = [Gatling()]
