"""The pilot's search for a build, and other work that a file could make large."""

from itertools import combinations_with_replacement

import pytest

from bot.core.errors import BadFile, Illegal
from bot.games.campaign.ai import building
from bot.games.campaign.ai.building import Hull, best_buy
from tests.games.campaign.front import Front, fleet

HULLS = [Hull("DN", 16, 12), Hull("CC", 9, 9), Hull("BC", 8, 8), Hull("CM", 5, 7), Hull("FF", 2.5, 4)]


def totals(hulls):
    return sum(hull.attack for hull in hulls), sum(hull.cost for hull in hulls)


@pytest.mark.parametrize("slips", [0, 1, 3, 6])
@pytest.mark.parametrize("ep", [0, 2.5, 14, 33.25, 200])
def test_a_build_has_the_most_attack_factors_and_then_the_lowest_price(ep, slips):
    every = (totals(each) for size in range(slips + 1) for each in combinations_with_replacement(HULLS, size))
    best = max((each for each in every if each[1] <= ep), key=lambda each: (each[0], -each[1]))
    assert totals(best_buy(HULLS, ep, slips)) == best


def test_the_longest_price_list_and_the_largest_shipyard_are_searched_in_few_steps(monkeypatch):
    tried, purchase = [], building.Purchase
    monkeypatch.setattr(building, "Purchase", lambda *parts: tried.append(None) or purchase(*parts))
    hulls = [Hull(f"S{number}", 1.25 + 1.75 * number, 1 + number * 98 // 150) for number in range(150)]
    bought = best_buy(hulls, 10_000, 40)
    attack, cost = totals(bought)
    assert (len(bought), cost <= 10_000) == (40, True)
    assert attack >= 40 * hulls[142].attack  # the dearest class of which forty can be paid for
    assert len(tried) < 20_000


def test_a_hex_has_a_limit_on_bases_and_defence_units():
    front = Front(K=[fleet(501, "59xPDU"), fleet(501, "SB")])
    with pytest.raises(Illegal, match="up to 60 bases and defence units, and 0501 has 61"):
        front.edit("K add PDU at 0501")
    with pytest.raises(BadFile, match="up to 60 bases"):
        Front(K=[fleet(501, "61xPDU")])
