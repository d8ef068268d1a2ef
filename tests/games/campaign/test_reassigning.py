"""An empty counter may be reassigned at any time (5H.33)."""

import pytest

from bot.core.events import NotFollowed
from bot.games.campaign.events import Assigned, RoundFought
from tests.games.campaign.front import Front, fleet

pytestmark = pytest.mark.rule("5H.33")


@pytest.mark.parametrize("tag", ["KH1", "KH2"])
def test_a_counter_goes_to_ships_that_have_just_moved_into_supply(tag):
    front = Front(K=[fleet(501, "D7", 0), fleet(509, "CVH, D7")])
    assert front.refusal("movement", f"{tag} assign K2").startswith("5H.33")
    front.close("K2 move 0507", f"{tag} assign K2", f"{tag} transfer 4 from K2")
    assert (front[tag].fleet, front[tag].strength) == ("K2", 4)


@pytest.mark.parametrize("stage", ["movement", "transfers"])
def test_one_that_holds_fighters_stays_where_it_is(stage):
    front = Front(K=[fleet(507, "3xDN", 6), fleet(501, "3xD7")], Z=[fleet(507, "FF, 3xD7")], other_dice=3)
    assert front.refusal(stage, "KH1 assign K2").startswith("5H.33: only an empty counter")


def test_a_counter_emptied_in_one_round_fights_from_other_ships_in_the_next():
    front = Front(K=[fleet(507, "3xDN", 2), fleet(507, "CVH, D7")], Z=[fleet(507, "6xDN")], other_dice=3)
    front.dealt("K1 force 3xDN, KH1", K1=2).do("losses", "K1 take 2 KH1")
    front.do("transfers", "KH1 assign K2", "KH1 transfer 4 from K2").do("forces", "K1 force DN, CVH, D7, KH1")
    assert front.events(RoundFought)[1].fire[0].force.squadrons == (("KH1", 4),)


def test_a_line_that_stands_for_every_round_is_carried_out_once():
    front = Front(K=[fleet(507, "9xDN"), fleet(501, "D7")], Z=[fleet(507, "9xDN")], other_dice=3)
    front.do("transfers", "KH1 assign K2").do("transfers", "KH1 assign K2")
    assert (len(front.events(Assigned)), front.events(NotFollowed)) == (1, [])
