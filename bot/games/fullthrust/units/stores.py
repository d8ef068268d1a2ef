"""What fighters can carry in their racks (ORD-2 to ORD-8)."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from bot.core.dice import Pool

Warhead = Literal["standard", "light", "mini"]
WARHEADS: dict[Warhead, Pool | int] = {"standard": Pool(1), "light": Pool(1, (1, 1, 2, 2, 3, 3)), "mini": 1}  # ORD-6
RACKS = (1, 3, 6)  # hardpoints


@dataclass(frozen=True, slots=True)
class Store:
    """One ordnance factor. A torpedo's reach is that of one band."""

    kind: Literal["missile", "torpedo", "salvo"]
    hardpoints: Fraction
    reach: int
    warhead: Warhead = "standard"


_TORPEDOES = {"sr": (Fraction(3, 2), 2), "er": (Fraction(2), 3), "lr": (Fraction(3), 4), "elr": (Fraction(6), 6)}
_SHARES: dict[Warhead, tuple[str, int]] = {"standard": ("", 1), "light": ("-light", 2), "mini": ("-mini", 4)}
STORES: dict[str, Store] = {
    "missile": Store("missile", Fraction(1), 18),
    **{
        f"torpedo-{name}{suffix}": Store("torpedo", hardpoints / share, band, warhead)
        for warhead, (suffix, share) in _SHARES.items()
        for name, (hardpoints, band) in _TORPEDOES.items()
    },
    "salvo-1": Store("salvo", Fraction(6), 24),
    "salvo-1-er": Store("salvo", Fraction(6), 36, "light"),
    "salvo-half": Store("salvo", Fraction(3), 24, "light"),
    "salvo-half-er": Store("salvo", Fraction(3), 36, "mini"),
    "salvo-mini": Store("salvo", Fraction(1), 24, "mini"),
}
TORPEDO_FIGHTERS_STORE = "torpedo-sr"  # one comes with that type, and needs no rack


def rack_for(load: Mapping[str, int]) -> int | None:
    """The smallest rack that holds a load: 0 for no load, and None if none does (ORD-2)."""
    needed = sum(STORES[name].hardpoints * number for name, number in load.items())
    return next((size for size in (0, *RACKS) if size >= needed), None)
