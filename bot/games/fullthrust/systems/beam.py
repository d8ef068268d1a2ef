"""The beam battery: a die for each class, less one for each band past the first (DEF-14, DEF-21)."""

from bot.core.dice import Pool
from bot.games.fullthrust.fleets.entries import SystemEntry
from bot.games.fullthrust.fleets.readers.builder import BuilderEntry
from bot.games.fullthrust.geometry import ARCS, CONTACT, Arc, Mu, bands_past_first
from bot.games.fullthrust.rules.gun_pools import BEAM_BAND, Aim, beam_dice
from bot.games.fullthrust.rules.point_defence_modes import PointDefenceMode, Rank, light_gun_dice
from bot.games.fullthrust.rules.pools import beams_at
from bot.games.fullthrust.specs.design import FORWARD
from bot.games.fullthrust.specs.guns import Gun, need_by_class
from bot.games.fullthrust.units import Group, Ship, SmallCraft, Unit
from bot.games.fullthrust.units.systems import System

SMALL_MASSES = {  # by class, for 1 to 6 arcs
    1: (1, 1, 1, 1, 1, 1),
    2: (2, 2, 2, 3, 3, 3),
}
CLASS_3_MASSES = (4, 5, 6, 7, 8, 9)  # each higher class doubles these
USUAL_ARCS: dict[int, tuple[Arc, ...]] = {1: ARCS, 2: FORWARD}


def _is_point_blank(gun: System, target: Unit, length: Mu) -> bool:
    """A class-1 beam then scores as plain beam dice, but only against fighters (DEF-21, DEF-23)."""
    return gun.rating == 1 and length <= CONTACT and isinstance(target, Group)


def _defence_dice(mount: System, target: SmallCraft, length: Mu) -> Pool | None:
    return beams_at(target, 1, 0) if _is_point_blank(mount, target, length) else light_gun_dice(mount, target, length)


class Beam(Gun):
    name = "beam"
    aliases = ("beams", "batteries", "weaponbatteries", "beambatteries")
    builder_names = manager_names = ("beam",)
    number, highest = "class", 6
    most_arcs = 6
    point_defence = PointDefenceMode(_defence_dice, Rank.LAST_RESORT, highest_class=1, uses_area_defence=False)

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        column = len(entry.arcs) - 1
        if entry.rating in SMALL_MASSES:
            return SMALL_MASSES[entry.rating][column]
        return CLASS_3_MASSES[column] << (entry.rating - 3)

    def arc_limits(self, rating: int) -> tuple[int, tuple[Arc, ...]]:
        return self.most_arcs, USUAL_ARCS.get(rating, self.usual_arcs)

    def builder_oddities(self, entry: BuilderEntry) -> list[str]:
        discount = ["the two-arc discount"] if (entry.rating, entry.arcs) == (2, 2) else []
        return super().builder_oddities(entry) + discount

    def reach_of(self, gun: System) -> Mu:
        return BEAM_BAND * gun.rating

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        level = 0 if _is_point_blank(gun, aim.target, aim.length) else gun.rating
        return beam_dice(aim.target, gun.rating - bands_past_first(aim.length, BEAM_BAND), level)

    def need_of_repair(self, ship: Ship, system: System) -> float:
        return need_by_class(system)


SPECS = [Beam()]
