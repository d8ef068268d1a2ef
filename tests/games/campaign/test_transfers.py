"""Heavy fighters between squadrons, carriers and bases."""

import pytest

from tests.games.campaign.front import Front, fleet

LYRAN_SUPPLY = {"L": {"worlds": [{"name": "Outpost", "at": 803, "rank": "minor"}]}}


@pytest.mark.rule("5H.25")
@pytest.mark.parametrize("stage", ["production", "movement"])
@pytest.mark.parametrize(("carrier", "hull"), [("D5VH", 6), ("MB", 12)])
def test_fighters_pass_free_to_and_from_a_carrier_or_base(stage, carrier, hull):
    front = Front(K=[fleet(503, "3xD7", 1), fleet(503, carrier)]).do(stage, "KH1 transfer 4 from K2")
    assert (front["KH1"].strength, front.shown("K2")["compot"]) == (5, hull + 2)
    front.turn(3).do(stage, "KH1 transfer all to K2")
    assert (front["KH1"].strength, front.shown("K2")["compot"], front["K"].ep) == (1, hull + 8, 100)


@pytest.mark.rule("5H.25", "5H.24a")
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("KH1 transfer 1 to K2", "5H.25: **K2** has 0 free berths"),
        ("KH1 transfer 2 from K2", "5H.24"),
        ("KH1 transfer 1 to K3", "5H.25: **K3** has no Klingon carrier"),
        ("KH1 transfer 1 from K4", "5H.25: **K4** is at 0504"),
        ("KH1 transfer 1 from L1", "5H.25: heavy fighters stay within their race"),
        ("KH1 transfer 1 to KP1", "5H.25"),
        ("KH1 transfer 1 to KH1", "5H.25"),
    ],
)
def test_transfers_that_are_refused(line, words):
    others = [fleet(503, "D5VH"), fleet(503, "CV, captured CVH, Lyran CVH"), fleet(504, "CVH")]
    front = Front(K=[fleet(503, "2xD7", 3, flotillas=[1]), *others], L=[fleet(503, "CVH")])
    assert front.refusal("production", line).startswith(words)


@pytest.mark.rule("5H.25")
def test_two_squadrons_in_a_full_fleet_can_be_made_one():
    front = Front(K=[fleet(503, "3xD7", 4, 2)]).close("KH2 transfer all to KH1")
    assert (front["KH1"].strength, front["KH2"].strength) == (6, 0)


@pytest.mark.rule("5H.25", "5H.13")
def test_a_berth_emptied_into_a_squadron_is_refilled_only_at_the_price():
    front = Front(K=[fleet(501, "D5VH, 2xD7", 0)]).close("KH1 transfer 4 from K1").turn(3)
    assert front.shown("K1")["heavy_fighters"] == 2
    assert front.refusal("production", "K1 buy 5").startswith("5H.25")
    front.close("K1 buy 3").turn(5)
    assert (front.shown("K1")["heavy_fighters"], front["K"].ep) == (5, 100 - 3 * 3)


@pytest.mark.rule("5H.25", "5H.13")
def test_a_crippled_carrier_has_three_berths_and_those_are_not_refilled_free_either():
    front = Front(K=[fleet(501, "(D5VH), 3xD7", 0)])
    assert front.refusal("production", "KH1 transfer 4 from K1").startswith("5H.25: **K1** has 3")
    assert front.close("KH1 transfer all from K1").turn(3).shown("K1")["heavy_fighters"] == 0
    assert front.close("K1 repair all").shown("K1")["heavy_fighters"] == 3


@pytest.mark.rule("5H.25")
def test_fighters_pass_to_and_from_their_races_carrier_in_an_allys_fleet():
    front = Front(K=[fleet(503, "CVH"), fleet(503, "3xD7", 1)], L=[fleet(503, "CVH")])
    front.close("K1 adopt").close("K1 join L1").turn(3)
    assert front.refusal("production", "KH1 transfer 1 to L1").startswith("5H.25: **L1** has 0 free berths")
    front.close("KH1 transfer 4 from L1")
    assert front["KH1"].strength == 5
    assert {ship.race: ship.heavy for ship in front["L1"].ships} == {"Lyran": 6, "Klingon": 2}
    assert front.close("KH1 transfer all to L1")["KH1"].strength == 1


@pytest.mark.rule("5H.25", "5H.41")
def test_between_rounds_a_squadron_is_asked_about_its_races_carrier_in_an_allys_fleet():
    ours, theirs = fleet(507, "6xDN, Lyran CVH"), fleet(507, "9xDN")
    front = Front(K=[ours], L=[fleet(507, "3xDN", 1)], Z=[theirs], races=LYRAN_SUPPLY, other_dice=3)
    assert "LH1" in front.dealt().until("transfers").asked()
    assert front.close("LH1 transfer 2 from K1")["LH1"].strength == 3


@pytest.mark.rule("5H.25")
def test_a_carrier_hit_in_an_allys_fleet_shelters_its_fighters_with_its_own_race():
    ours, theirs = fleet(507, "3xDN, Lyran CVH", 0), fleet(507, "9xDN")
    front = Front(K=[ours], L=[fleet(507, "2xD7", 0)], Z=[theirs], races=LYRAN_SUPPLY, other_dice=3)
    front.dealt("K1 force 3xDN, Lyran CVH", K1=10).do("losses", "K1 take Lyran CVH")
    assert (front["KH1"].strength, front["LH1"].strength) == (0, 3)
