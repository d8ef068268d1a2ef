"""Choosing the hulls with the most attack factors for the money, at a cost that no price list can blow up."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.games.campaign.lists import Pick

SEARCHED_SLIPS = 6  # the last slips are filled by an exact search, and any before them one at a time
SEARCHED_CLASSES = 12


class Hull(NamedTuple):
    pick: Pick
    cost: float
    attack: int


class Basket(NamedTuple):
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
    baskets = [Basket(0, 0, ())]
    for _ in range(slips):
        larger = [
            Basket(basket.cost + hull.cost, basket.attack + hull.attack, (*basket.hulls, hull))
            for basket in baskets
            for hull in hulls
            if basket.cost + hull.cost <= ep
        ]
        by_cost = sorted([*baskets, *larger], key=lambda basket: (basket.cost, -basket.attack))
        baskets = by_cost[:1]
        for basket in by_cost:
            if basket.attack > baskets[-1].attack:
                baskets.append(basket)
    return baskets[-1].hulls
