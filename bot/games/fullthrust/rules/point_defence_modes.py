"""How a system fires as point defence, and the kinds of dice that such modes share (DEF-4, DEF-8 to DEF-10)."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from bot.core.dice import PIPS, Pool, Scores
from bot.games.fullthrust.geometry import CONTACT, Mu, bands_past_first
from bot.games.fullthrust.registry import POINT_DEFENCES
from bot.games.fullthrust.rules.pools import BEAM_SCORES, beams_at, modified, plus
from bot.games.fullthrust.units import Marker, SmallCraft
from bot.games.fullthrust.units.systems import System

PD_BAND: Mu = 6
SCATTER_SCORES: dict[str, tuple[Scores, str]] = {  # kills for faces 1 to 6, by target (DEF-9)
    "fighters": (PIPS, "for kills"),
    "heavy fighters": ((1, 1, 2, 2, 3, 3), "for kills, halved"),
    "salvo": (PIPS, "for kills"),
    "missile": ((0, 0, 0, 1, 1, 1), "needs 4+"),
    "bolt": (BEAM_SCORES[0], "vs plasma"),
}


class Rank(IntEnum):
    """What sort of point defence a system is. A ship's mounts are used in this order."""

    DEDICATED = 0  # it has no other use
    USED_UP = 1  # each shot is gone for good, so it is kept for an attacker that still needs stopping
    DUAL_PURPOSE = 2  # a gun that its ship also relies on against ordnance
    LAST_RESORT = 3  # a gun that is poor at it


@dataclass(frozen=True, slots=True)
class PointDefenceMode:
    dice: Callable[[System, SmallCraft, Mu], Pool | None]  # from the mount, the target and the range
    rank: Rank
    highest_class: int | None = None  # larger guns of its kind have no such mode
    uses_area_defence: bool = True  # DEF-8
    any_arc_at_point_blank: bool = True  # DEF-22

    @property
    def used_up(self) -> bool:
        return self.rank == Rank.USED_UP


def pd_pool(mount: System, target: SmallCraft, length: Mu) -> Pool | None:
    """Its dice in open space, if it bears. Fire in a battle goes through `firing.firing_solution`."""
    return POINT_DEFENCES[mount.kind].dice(mount, target, length)


def full_dice(mount: System, target: SmallCraft, length: Mu) -> Pool | None:
    """One beam die, at a defence level more for each band, and with 1 added at point blank (DEF-4, DEF-20)."""
    return beams_at(target, 1, bands_past_first(length, PD_BAND), int(length <= CONTACT))


def light_gun_dice(mount: System, target: SmallCraft, length: Mu) -> Pool | None:
    """One beam die at two more defence levels, and none at a plasma bolt (DEF-8)."""
    if isinstance(target, Marker) and target.type == "bolt":
        return None
    return beams_at(target, 1, 2 + bands_past_first(length, PD_BAND))


def scatter_dice(mount: System, target: SmallCraft, length: Mu) -> Pool | None:
    """A d6 of kills, less 1 a band (DEF-9)."""
    if isinstance(target, Marker):
        scores, why = SCATTER_SCORES[target.type]
    else:
        scores, why = SCATTER_SCORES["heavy fighters" if target.heavy else "fighters"]
    penalty = -bands_past_first(length, PD_BAND)
    scores = plus(scores, penalty)
    return Pool(1, scores, why=modified(why, penalty)) if any(scores) else None
