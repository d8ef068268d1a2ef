"""The dice that ships' guns roll, and the kinds of roll that they share. None means that there can be no effect."""

from dataclasses import dataclass, replace

from bot.core.dice import Pool
from bot.games.fullthrust.geometry import Mu
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.pools import beams_at, beams_at_ship, needing
from bot.games.fullthrust.units import Ship, Unit
from bot.games.fullthrust.units.systems import System

BEAM_BAND: Mu = 12
TO_HIT_BAND: Mu = 6


@dataclass(slots=True)
class Aim:
    """What a gun is fired at, and how."""

    target: Unit
    length: Mu
    power: int = 0  # for a gun that is fed
    load: str | None = None  # for a gun that has a choice


def reach(gun: System) -> Mu:
    return GUNS[gun.kind].reach_of(gun)


def gun_pool(gun: System, aim: Aim) -> Pool | None:
    """Its dice in open space, if it bears. Fire in a battle goes through `firing.firing_solution`."""
    return GUNS[gun.kind].dice(gun, aim) if aim.length <= reach(gun) else None


def beam_dice(target: Unit, dice: int, level: int, *, through_screens: bool = False) -> Pool | None:
    """Beam dice. `level` is the defence level that small craft gain against this gun (DEF-14)."""
    if not isinstance(target, Ship):
        return beams_at(target, dice, level)
    if not through_screens:
        return beams_at_ship(dice, target.screen)
    pool = beams_at_ship(dice, 0)
    return pool and replace(pool, why="through screens")


def to_hit(target: Unit, number: int, harder: int, damage: Pool | int) -> Pool | None:
    """One die that hits on the number or better. Small craft need `harder` more, and a hit kills one (DEF-19)."""
    return needing(number, damage) if isinstance(target, Ship) else needing(number + harder)


def times(pool: Pool | None, mounts: int) -> Pool | None:
    """The dice of that many like mounts."""
    return pool and replace(pool, dice=pool.dice * mounts)


def takes_power(gun: System) -> bool:
    return GUNS[gun.kind].takes_power


def aims_at_system(gun: System) -> bool:
    return GUNS[gun.kind].aims_at_system
