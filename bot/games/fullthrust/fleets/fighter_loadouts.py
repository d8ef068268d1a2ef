"""What a hangar holds, as our files write it: "fast attack with 2 torpedo-sr + 3 missile"."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, get_args

from bot.core.text import tidy
from bot.games.fullthrust.units import GROUP_SIZE, Group, Role
from bot.games.fullthrust.units.stores import RACKS, STORES, rack_for

EMPTY = "empty"
ROLES: tuple[Role, ...] = get_args(Role)
TRAITS = ("fast", "heavy", "long-range", "kinetic")
_STORE = re.compile(r"(?:([1-9]\d?) ?x? ?)?([a-z][a-z\d -]*?)(?:(?<=missile)s)?")


@dataclass(frozen=True, slots=True)
class FighterLoadout:
    """A fighter group's type and the ordnance on its racks."""

    role: Role | None = "standard"  # None leaves the hangar empty
    traits: tuple[str, ...] = ()
    load: tuple[tuple[str, int], ...] = ()

    def group(self, tag: str, side: str, carrier: str, hangar: str) -> Group:
        """A new group with this load-out, aboard a carrier."""
        fittings: dict[str, Any] = {trait.replace("-", "_"): True for trait in self.traits}
        fittings |= {"role": self.role, "load": dict(self.load)}
        return Group(tag=tag, side=side, carrier=carrier, hangar=hangar, **fittings)

    @property
    def points(self) -> int:
        """The cost of a full group, without its racks, whose price is an option."""
        return GROUP_SIZE * self.group("", "", "", "").points_each if self.role else 0

    def __str__(self) -> str:
        words = list(self.traits)
        if self.role != "standard" or not self.traits:
            words.append(self.role or EMPTY)
        load = " + ".join(f"{number} {store}" for store, number in self.load)
        return " ".join(words) + (f" with {load}" if load else "")


def read_fighter_loadout(text: str) -> FighterLoadout:
    """Parse a load-out, or raise a ValueError that says what is wrong."""
    typed = " ".join(re.sub(r"long[ _]?range", "long-range", tidy(text).lower()).split())
    if typed == EMPTY:
        return FighterLoadout(None)
    kind, has_load, load = typed.partition(" with ")
    words = set(kind.split())
    roles = [role for role in ROLES if role in words]
    if not words or not words <= {*TRAITS, *ROLES} or len(roles) > 1:
        raise ValueError(
            f"'{text}' is not a fighter type. Use one of {', '.join(ROLES)}, with any of {', '.join(TRAITS)}, "
            "and any load after it, as in 'attack with 2 missile'"
        )
    traits = tuple(trait for trait in TRAITS if trait in words)
    return FighterLoadout(roles[0] if roles else "standard", traits, _read_load(load) if has_load else ())


def _read_load(text: str) -> tuple[tuple[str, int], ...]:
    """Each kind of ordnance with its number, from text such as "2 torpedo-sr + 3 missile", if a rack can hold it."""
    load: Counter[str] = Counter()
    for part in map(str.strip, re.split(r"[+,]", text)):
        found = _STORE.fullmatch(part)
        if not found or (store := found[2].replace(" ", "-")) not in STORES:
            salvoes = ", ".join(name for name, each in STORES.items() if each.kind == "salvo")
            raise ValueError(
                f"'{part}' is not fighter ordnance. There is missile; torpedo-sr, -er, -lr or -elr, "
                f"with -light or -mini after it if wanted; and {salvoes}"
            )
        load[store] += int(found[1] or 1)
    if rack_for(load) is None:
        needed = float(sum(STORES[store].hardpoints * number for store, number in load.items()))
        raise ValueError(f"'{text}' needs {needed:g} hardpoints, and the largest rack has {RACKS[-1]}")
    return tuple(load.items())
