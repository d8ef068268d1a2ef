"""One part of a `fire` line: a target, and the guns that fire at it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.errors import Unreadable
from bot.games.fullthrust.notation import Words, enemy, system_of
from bot.games.fullthrust.orders.base import line_of
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.gun_pools import aims_at_system
from bot.games.fullthrust.rules.ship_fire import named_guns
from bot.games.fullthrust.units import Ship, Unit
from bot.games.fullthrust.units.systems import System

_POWER = re.compile(r"power ?(\d{1,3})", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Volley:
    target: str
    weapons: tuple[str, ...] = ()  # none named is all that bear
    system: str | None = None  # what it aims at, with guns that can
    power: int | None = None  # for a gun that is fed
    load: str | None = None  # for guns that have a choice of what they fire

    def __str__(self) -> str:
        return line_of(
            self.target,
            *self.weapons,
            self.load,
            self.power is not None and f"power {self.power}",
            self.system and f"at {self.system}",
        )


type Volleys = tuple[Volley, ...]  # one plan of fire


def read_volley(unit: Unit, words: Words) -> Volley:
    """Parse a target and its weapons, which come after it or, as in `beams at R1`, before it."""
    guns = [gun for gun in unit.systems if gun.kind in GUNS] if isinstance(unit, Ship) else []
    leading = words.weapons_before_target(guns)
    target = enemy(words, unit)
    weapons = list(leading or ())
    loads = {load: gun.kind for gun in guns for load in GUNS[gun.kind].loads}  # with the kind that fires each
    system, power, load = None, None, None
    while True:
        separator = words.keyword(",", "and", "with")
        if separator in (",", "and") and (leading is not None or words.is_at_target(guns)):
            break
        if not _can_aim(guns, weapons) and words.all_weapons():
            if weapons:
                raise Unreadable("Name the weapons, or name none to fire all that bear.")
            leading = []
        elif weapon := _read_weapon(words, guns):
            weapons.append(weapon)
        elif fed := words.match(_POWER):
            power = int(fed[1])
        elif loads and (word := words.keyword(*loads)):
            load = word
            if all(gun.kind != loads[load] for gun in named_guns(guns, weapons)):
                weapons.append(loads[load])
        elif separator in (",", "and") or not words or words.rest.lower().split()[0] == "else":
            break
        elif isinstance(target, Ship) and not system and (words.keyword("at") or _can_aim(guns, weapons)):
            system = system_of(words, target, target.surface, "surface system")
        elif isinstance(unit, Ship):
            system_of(words, unit, guns, "weapon")
        else:
            words.finish()
            break
    return Volley(target.tag, tuple(weapons), system, power, load)


def _read_weapon(words: Words, guns: Sequence[System]) -> str | None:
    words.keyword("all")
    return words.system(guns)


def _can_aim(guns: Sequence[System], weapons: Sequence[str]) -> bool:
    """Whether a weapon named so far can aim at a system."""
    return any(map(aims_at_system, named_guns(guns, weapons)))
