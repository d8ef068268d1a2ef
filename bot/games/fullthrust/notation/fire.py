"""`fire` and `pd` lines."""

import re
from collections.abc import Sequence

from bot.core.orders import Order
from bot.games.fullthrust import orders
from bot.games.fullthrust.notation.phrases import enemy, other_unit, system_of
from bot.games.fullthrust.notation.words import Words
from bot.games.fullthrust.systems import GUNS
from bot.games.fullthrust.units import Group, Salvo, Ship, Unit

_POWER = re.compile(r"power ?(\d{1,3})", re.IGNORECASE)
_PD_MOUNTS = ("pds", "scattergun", "pod", "pulser", "beam1", "kgun1")


def point_defence(unit: Ship | Group, words: Words) -> Order:
    kinds: tuple[type[Unit], ...] = (Group, Salvo)
    target = other_unit(words, unit, *kinds, friend=False)
    mounts = []
    while isinstance(unit, Ship) and (words.keyword(",", "with", "and") or words):
        fitted = [system for name in _PD_MOUNTS for system in unit.named(name)]
        mounts.append(system_of(words, unit, fitted, "point defence"))
    return orders.Defend(unit.tag, target.tag, tuple(mounts))


def fire(unit: Unit, words: Words) -> Order:
    if not words:
        return orders.Fire(unit.tag)
    plans = [[_volley(unit, words)]]
    while words:
        if words.keyword("else"):
            plans.append([])
        plans[-1].append(_volley(unit, words))
    return orders.Fire(unit.tag, tuple(plans[0]), tuple(map(tuple, plans[1:])))


def _volley(unit: Unit, words: Words) -> orders.Volley:
    target = enemy(words, unit)
    guns = [gun for gun in unit.systems if gun.kind in GUNS] if isinstance(unit, Ship) else []
    weapons: list[str] = []
    system, power, leech = None, None, False
    while True:
        parted = words.keyword(",", "and", "with")
        if weapon := words.system(guns):
            weapons.append(weapon)
        elif fed := words.match(_POWER):
            power = int(fed[1])
        elif any(gun.kind == "pod" for gun in guns) and words.keyword("leech"):
            leech = True
            weapons += [] if any(weapon.startswith("pod") for weapon in weapons) else ["pod"]
        elif parted or not words or words.rest.lower().split()[0] == "else":
            return orders.Volley(target.tag, tuple(weapons), system, power, leech)
        elif isinstance(target, Ship) and not system and (words.keyword("at") or _needles(weapons)):
            system = system_of(words, target, target.surface, "surface system")
        elif isinstance(unit, Ship):
            system_of(words, unit, guns, "weapon")
        else:
            words.finish()
            return orders.Volley(target.tag)


def _needles(weapons: Sequence[str]) -> bool:
    return any(weapon.startswith("needle") for weapon in weapons)
