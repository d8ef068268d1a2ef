"""`fire` and `pd` lines."""

import re
from collections.abc import Sequence

from bot.core.errors import Unreadable
from bot.core.orders import Order
from bot.games.fullthrust.notation.phrases import enemy, other_unit, system_of
from bot.games.fullthrust.notation.words import Words
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.fire.volley import Volley
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.gun_pools import aims_at_system
from bot.games.fullthrust.rules.point_defence import is_pd_mount
from bot.games.fullthrust.rules.ship_fire import named_guns
from bot.games.fullthrust.units import Group, Marker, Ship, Unit
from bot.games.fullthrust.units.systems import System

_POWER = re.compile(r"power ?(\d{1,3})", re.IGNORECASE)


def point_defence(unit: Ship | Group, words: Words) -> Order:
    kinds: tuple[type[Unit], ...] = (Group, Marker)
    target = other_unit(words, unit, *kinds, friend=False)
    mounts = []
    while isinstance(unit, Ship) and (words.keyword(",", "with", "and") or words):
        fitted = [system for system in unit.systems if is_pd_mount(system)]
        mounts.append(system_of(words, unit, fitted, "point defence"))
    return Defend(unit.tag, target.tag, tuple(mounts))


def fire(unit: Unit, words: Words) -> Order:
    if not words:
        return Fire(unit.tag)
    plans = [[_volley(unit, words)]]
    while words:
        if words.keyword("else"):
            plans.append([])
        plans[-1].append(_volley(unit, words))
    return Fire(unit.tag, tuple(plans[0]), tuple(map(tuple, plans[1:])))


def _volley(unit: Unit, words: Words) -> Volley:
    """Its weapons come after the target or, as in `beams at R1`, before it."""
    guns = [gun for gun in unit.systems if gun.kind in GUNS] if isinstance(unit, Ship) else []
    leading = words.weapons_before_target(guns)
    target = enemy(words, unit)
    weapons = list(leading or ())
    loads = {load: gun.kind for gun in guns for load in GUNS[gun.kind].loads}  # with the kind that fires each
    system, power, load = None, None, None
    while True:
        parted = words.keyword(",", "and", "with")
        if parted in (",", "and") and (leading is not None or words.is_at_target(guns)):
            break
        if not _aims(guns, weapons) and words.all_weapons():
            if weapons:
                raise Unreadable("Name the weapons, or name none to fire all that bear.")
            leading = []
        elif weapon := _weapon(words, guns):
            weapons.append(weapon)
        elif fed := words.match(_POWER):
            power = int(fed[1])
        elif loads and (word := words.keyword(*loads)):
            load = word
            if all(gun.kind != loads[load] for gun in named_guns(guns, weapons)):
                weapons.append(loads[load])
        elif parted in (",", "and") or not words or words.rest.lower().split()[0] == "else":
            break
        elif isinstance(target, Ship) and not system and (words.keyword("at") or _aims(guns, weapons)):
            system = system_of(words, target, target.surface, "surface system")
        elif isinstance(unit, Ship):
            system_of(words, unit, guns, "weapon")
        else:
            words.finish()
            break
    return Volley(target.tag, tuple(weapons), system, power, load)


def _weapon(words: Words, guns: Sequence[System]) -> str | None:
    words.keyword("all")
    return words.system(guns)


def _aims(guns: Sequence[System], weapons: Sequence[str]) -> bool:
    """Whether a weapon named so far can aim at a system."""
    return any(map(aims_at_system, named_guns(guns, weapons)))
