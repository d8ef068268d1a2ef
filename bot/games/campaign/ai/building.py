"""Choosing the hulls with the most attack factors for the money, at a cost that no price list can blow up."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.campaign.ship_lists import Pick

SEARCHED_SLIPS = 6  # the last slips are filled by an exact search, and any before them one at a time
SEARCHED_CLASSES = 12


class Hull(NamedTuple):
    pick: Pick
    cost: float
    attack: int


class Purchase(NamedTuple):
    cost: float
    attack: int
    hulls: tuple[Hull, ...]


def best_buy(hulls: Sequence[Hull], ep: float, slips: int) -> list[Hull]:
    bought: list[Hull] = []
    while (ranked := _ranked(hulls, ep, slips)) and slips > SEARCHED_SLIPS:
        bought.append(ranked[0])
        ep, slips = ep - ranked[0].cost, slips - 1
    return [*bought, *_search(ranked[:SEARCHED_CLASSES], ep, slips)]


def _ranked(hulls: Sequence[Hull], ep: float, slips: int) -> list[Hull]:
    """The classes that can be paid for, by the attack factors of a build of that class alone."""

    def total_attack(hull: Hull) -> float:
        return hull.attack * (min(slips, ep // hull.cost) if hull.cost else slips)

    affordable = (hull for hull in hulls if hull.attack and hull.cost <= ep)
    return sorted(affordable, key=lambda hull: (-total_attack(hull), hull.cost))


def _search(hulls: Sequence[Hull], ep: float, slips: int) -> tuple[Hull, ...]:
    """A slip at a time, keeping only the baskets that have more attack factors than every cheaper one."""
    purchases = [Purchase(0, 0, ())]
    for _ in range(slips):
        larger = [
            Purchase(purchase.cost + hull.cost, purchase.attack + hull.attack, (*purchase.hulls, hull))
            for purchase in purchases
            for hull in hulls
            if purchase.cost + hull.cost <= ep
        ]
        by_cost = sorted([*purchases, *larger], key=lambda purchase: (purchase.cost, -purchase.attack))
        purchases = by_cost[:1]
        for purchase in by_cost:
            if purchase.attack > purchases[-1].attack:
                purchases.append(purchase)
    return purchases[-1].hulls
