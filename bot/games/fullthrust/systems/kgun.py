"""The Kra'Vak K-gun: one roll to hit, for its class in damage, which a second roll may double (DEF-17)."""

from dataclasses import replace

from bot.core.dice import Pool
from bot.games.fullthrust.fleets.entries import SystemEntry
from bot.games.fullthrust.geometry import ARCS, Arc, Mu, bands_past_first
from bot.games.fullthrust.rules.gun_pools import TO_HIT_BAND, Aim, to_hit
from bot.games.fullthrust.rules.point_defence_modes import PointDefenceMode, Rank, light_gun_dice
from bot.games.fullthrust.specs.guns import Gun, need_by_class
from bot.games.fullthrust.units import Ship, SmallCraft
from bot.games.fullthrust.units.systems import System

MASSES = {1: 2, 2: 3, 3: 5, 4: 8, 5: 11, 6: 14}  # by class. A class 2's second arc adds 1.
DAMAGE: dict[int, Pool] = {  # by class, for faces 1 to 6
    1: Pool(1, (2, 1, 1, 1, 1, 1)),
    2: Pool(1, (4, 4, 2, 2, 2, 2)),
    3: Pool(1, (6, 6, 6, 3, 3, 3)),
    4: Pool(1, (8, 8, 8, 8, 4, 4)),
    5: Pool(1, (10, 10, 10, 10, 10, 5)),
    6: Pool(1, (12, 12, 12, 12, 12, 6)),
}
SMALL_ARCS: dict[int, tuple[int, tuple[Arc, ...]]] = {1: (6, ARCS), 2: (2, ("F",))}  # the most, and the usual ones


def _defence_dice(mount: System, target: SmallCraft, length: Mu) -> Pool | None:
    pool = light_gun_dice(mount, target, length)
    return pool and replace(pool, reroll=None)


class KGun(Gun):
    name = "kgun"
    title = "K-gun"
    aliases = ("kguns",)
    builder_names = manager_names = ("kgun",)
    builder_race = "kravak"
    number, highest = "class", 6
    points_per_mass = 4
    reach = 30
    penetration = "piercing"
    point_defence = PointDefenceMode(_defence_dice, Rank.LAST_RESORT, highest_class=1, uses_area_defence=False)

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        second_arc = entry.rating == 2 and len(entry.arcs) == 2
        return MASSES[entry.rating] + (1 if second_arc else 0)

    def arc_limits(self, rating: int) -> tuple[int, tuple[Arc, ...]]:
        return SMALL_ARCS.get(rating) or super().arc_limits(rating)

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        return to_hit(aim.target, 2 + bands_past_first(aim.length, TO_HIT_BAND), gun.rating, DAMAGE[gun.rating])

    def need_of_repair(self, ship: Ship, system: System) -> float:
        return need_by_class(system)


SPECS = [KGun()]
