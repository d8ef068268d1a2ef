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


STORES: dict[str, Store] = {
    "missile": Store("missile", Fraction(1), 18),
    "torpedo-sr": Store("torpedo", Fraction(3, 2), 2),
    "torpedo-er": Store("torpedo", Fraction(2), 3),
    "torpedo-lr": Store("torpedo", Fraction(3), 4),
    "torpedo-elr": Store("torpedo", Fraction(6), 6),
    "torpedo-sr-light": Store("torpedo", Fraction(3, 4), 2, "light"),
    "torpedo-er-light": Store("torpedo", Fraction(1), 3, "light"),
    "torpedo-lr-light": Store("torpedo", Fraction(3, 2), 4, "light"),
    "torpedo-elr-light": Store("torpedo", Fraction(3), 6, "light"),
    "torpedo-sr-mini": Store("torpedo", Fraction(3, 8), 2, "mini"),
    "torpedo-er-mini": Store("torpedo", Fraction(1, 2), 3, "mini"),
    "torpedo-lr-mini": Store("torpedo", Fraction(3, 4), 4, "mini"),
    "torpedo-elr-mini": Store("torpedo", Fraction(3, 2), 6, "mini"),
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
