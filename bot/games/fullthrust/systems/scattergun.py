"""The Kra'Vak scattergun: one shot, made for point defence (DEF-9), which can also scratch a ship."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.dice import Pool
from bot.games.fullthrust.geometry import Mu
from bot.games.fullthrust.rules.gun_pools import Aim
from bot.games.fullthrust.rules.point_defence_modes import PointDefenceMode, Rank, scatter_dice
from bot.games.fullthrust.rules.pools import BEAM_SCORES
from bot.games.fullthrust.specs.base import OddsRow
from bot.games.fullthrust.specs.guns import Gun
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship, Unit
from bot.games.fullthrust.units.systems import System

AT_SHIP = Pool(1, BEAM_SCORES[0], why="through screens")


class Scattergun(Gun):
    name = "scattergun"
    aliases = ("scatterguns",)
    builder_names = ("scatterGun",)
    manager_names = ("scattergun",)
    builder_race = "kravak"
    most_arcs = 0
    points_per_mass = 5
    reach = 6
    one_shot = True
    point_defence = PointDefenceMode(scatter_dice, Rank.USED_UP)
    repair_priority = 0

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        """It meets small craft only as point defence."""
        return AT_SHIP if isinstance(aim.target, Ship) else None

    def worth_firing(self, table: Table, ship: Ship, gun: System, target: Unit) -> bool:
        return False

    def odds_rows(self) -> Iterator[OddsRow]:
        """One row for both modes, since the target decides the mode."""
        at_ship, at_craft = super().odds_rows()

        def dice(target: Unit, length: Mu, number: int) -> Pool | None:
            row = at_ship if isinstance(target, Ship) else at_craft
            return row.dice(target, length, number)

        yield replace(at_ship, dice=dice)


SPECS = [Scattergun()]
