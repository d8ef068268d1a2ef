"""Counters, and buying, carrying and moving their fighters."""

import pytest

from bot.core.errors import BadFile
from bot.games.campaign.events import Stranded
from tests.games.campaign.front import Front, fleet


def counters(front, race):
    return [tag for tag in front.table.squadrons if tag.startswith(f"{race}H")]


@pytest.mark.rule("5H.0")
@pytest.mark.parametrize("heavy", [True, False])
@pytest.mark.parametrize("pfs", [True, False])
def test_squadrons_and_flotillas_are_used_together_or_apart(heavy, pfs):
    options = {"heavy_fighters": heavy, "pf_flotillas": pfs}
    front = Front(K=[fleet(501, "3xD7", 2, flotillas=[3])], options=options)
    assert front.shown("K1")["compot"] == 24 + 3 * heavy + 6 * pfs
    for tag, on in (("KH2", heavy), ("KP2", pfs)):
        if on:
            assert front.orders(f"{tag} assign K1")
        else:
            assert "not in play" in front.refusal("production", f"{tag} assign K1")


@pytest.mark.rule("5H.0", "5H.11")
def test_counters_that_are_out_of_play_do_not_count_against_the_limit():
    front = Front(K=[fleet(501, "3xD7", 2, flotillas=[3])], options={"pf_flotillas": False, "casual_limit": 1})
    assert front["KH1"].strength == 2


@pytest.mark.rule("5H.11")
def test_each_race_has_four_counters_but_the_lyrans_and_gorns_two():
    front = Front(L=[], R=[], G=[])
    assert {race: len(counters(front, race)) for race in "KZRLG"} == {"K": 4, "Z": 4, "R": 4, "L": 2, "G": 2}
    assert front.refusal("production", "KH5 assign K1").startswith("5H.11")
    assert front.refusal("production", "LH3 assign L1").startswith("5H.11")
    with pytest.raises(BadFile, match=r"5H\.11"):
        Front(G=[fleet(116, "6xD7", 1, 1, 1)])


@pytest.mark.rule("5H.11")
@pytest.mark.parametrize("race", ["L", "G"])
def test_a_scenario_may_give_a_race_fewer_counters_but_cannot_add_more(race):
    assert len(counters(Front(**{race: []}, races={race: {"counters": 1}}), race)) == 1
    with pytest.raises(BadFile, match=r"5H\.11"):
        Front(**{race: []}, races={race: {"counters": 3}})


@pytest.mark.rule("5H.11")
def test_squadrons_and_flotillas_share_one_limit_even_when_empty():
    front = Front(K=[fleet(501, "3xD7", 0, 0, flotillas=[0, 0])])
    assert front.refusal("production", "KH3 assign K1").startswith("5H.11")
    assert front.refusal("production", "KP3 assign K1").startswith("5H.11")
    assert front.close("KP2 release", "KH3 assign K1")["KH3"].fleet == "K1"


@pytest.mark.rule("5H.13")
@pytest.mark.parametrize(("options", "price"), [({}, 3), ({"heavy_fighter_cost": 2}, 2)])
def test_a_counter_is_free_and_empty_and_its_fighters_are_paid_for(options, price):
    front = Front(K=[fleet(501, "3xD7")], options=options).close("KH1 assign K1")
    assert (front["KH1"].strength, front["K"].ep) == (0, 100)
    front.turn(3).close("KH1 buy 5")
    assert (front["KH1"].strength, front["K"].ep) == (5, 100 - 5 * price)


@pytest.mark.rule("5H.13", "5H.21", "5H.23")
def test_buying_needs_money_ships_supply_from_the_capital_and_the_production_phase():
    fleets = [fleet(501, "3xD7", 0), fleet(1010, "3xD7", 0), fleet(1010, "BATS")]
    front = Front(K=fleets, races={"K": {"ep": 5}})
    assert front.refusal("production", "KH1 buy 3").startswith("5H.13")
    assert front.refusal("production", "KH2 buy 1").startswith("5H.13")
    assert front.refusal("production", "KH3 buy 1").startswith("5H.21")
    assert "not an order for movement" in front.refusal("movement", "KH1 buy 1")


@pytest.mark.rule("5H.24a")
@pytest.mark.parametrize(
    ("race", "ships", "carried"),
    [
        *[("K", ships, 1) for ships in ("FF", "F5", "DD", "(D5)", "(DN)")],
        *[("K", ships, 2) for ships in ("D5", "D7", "D7C", "DN", "D5S", "D5VH", "CVH")],
        ("K", "B10", 4),
        ("K", "(B10)", 4),
        ("R", "FAL", 1),
        ("G", "HDS", 1),
        ("G", "LTT+VAP", 1),
        ("K", "FAL, HDS, LTT+VAP", 6),  # the exceptions are those races' alone
    ],
)
def test_what_each_ship_carries(race, ships, carried):
    assert Front(**{race: [fleet(303, ships)]}).shown(f"{race}1")["capacity"] == carried


@pytest.mark.rule("5H.24a")
def test_a_squadron_holds_six_and_no_more_than_its_ships_carry():
    front = Front(K=[fleet(501, "2xB10", 4), fleet(501, "D5, F5", 0)])
    assert front.refusal("production", "KH1 buy 3").startswith("5H.24")
    assert front.refusal("production", "KH2 buy 4").startswith("5H.24")
    front.close("KH1 buy 2", "KH2 buy 3")
    assert (front["KH1"].strength, front["KH2"].strength) == (6, 3)


@pytest.mark.rule("5H.21")
def test_each_member_of_a_group_carries_its_share_and_squadrons_share_the_fleet():
    front = Front(K=[fleet(501, "3CV", 3, 0), fleet(501, "B10")])
    assert front.shown("K1")["capacity"] == 2 + 2 + 1
    assert front.refusal("production", "KH2 buy 3").startswith("5H.24")
    assert front.close("KH2 buy 2")["KH2"].strength == 2


@pytest.mark.rule("5H.22")
@pytest.mark.parametrize(
    "ships", ["D5P", "SCS", "POL", "LAV", "LAP", "ASC", "MON", "FRD", "CONVOY", "PDU", "PDG", "BATS", "SB", "MB"]
)
def test_the_units_that_carry_none(ships):
    front = Front(K=[fleet(501, ships)])
    assert front.shown("K1")["capacity"] == 0
    assert front.refusal("production", "KH1 assign K1").startswith("5H.22")


@pytest.mark.rule("5H.22")
def test_andromedan_ships_carry_none():
    assert Front(A=[fleet(1216, "DN")]).turn(3).refusal("production", "AH1 assign A1").startswith("5H.22")


@pytest.mark.rule("5H.22", "5H.23")
def test_barred_ships_add_nothing_to_a_fleet_that_has_a_squadron():
    front = Front(K=[fleet(501, "F5, SCS, captured D7, Lyran D7", 0)], L=[])
    refusal = front.refusal("production", "KH1 buy 2")
    assert all(words in refusal for words in ("can carry 1", "5H.22", "5H.23: captured", "5H.23: foreign"))


@pytest.mark.rule("5H.23")
@pytest.mark.parametrize("tag", ["K1", "K2", "L1", "Z1"])
def test_captured_and_foreign_ships_take_no_counter(tag):
    front = Front(K=[fleet(501, "captured D7"), fleet(501, "Lyran D7")], L=[fleet(501, "D7")], Z=[fleet(513, "D7")])
    assert front.refusal("production", f"KH1 assign {tag}").startswith("5H.23")


@pytest.mark.rule("5H.28")
@pytest.mark.parametrize(
    ("ships", "carried"),
    [
        *[(ships, 0) for ships in ("TGA", "LTT", "SR", "TGA+VP", "TGA+VP+VP", "TGA+PFP")],
        *[(ships, 2) for ships in ("TGA+VAP", "TGA+SCP+", "TGA+VAP+VAP", "TGA+VP+VAP", "LTT+VAP", "SR+VP+")],
    ],
)
def test_a_tug_needs_a_large_carrier_pod_or_an_scs_pod(ships, carried):
    front = Front(L=[fleet(1201, ships)])
    assert front.shown("L1")["capacity"] == carried
    if not carried:
        assert front.refusal("production", "LH1 assign L1").startswith("5H.28")


@pytest.mark.rule("5H.28")
def test_the_lyran_sr_is_a_tug_even_if_its_counter_lacks_the_mark():
    front = Front(L=[fleet(1201, "SR")], races={"L": {"classes": {"SR": "3-8/1-4"}}})
    assert front.refusal("production", "LH1 assign L1").startswith("5H.28")


@pytest.mark.rule("5H.24c")
@pytest.mark.parametrize(("fighters", "compot"), [(0, 0), (1, 1), (2, 3), (3, 4), (4, 6), (5, 7), (6, 9)])
def test_each_fighter_is_one_and_a_half_rounded_down_so_three_make_four(fighters, compot):
    front = Front(K=[fleet(501, "3xD7", fighters)])
    assert (front.shown("KH1")["compot"], front.shown("K1")["compot"]) == (compot, 24 + compot)


@pytest.mark.rule("5H.33")
def test_a_counter_goes_only_to_ships_in_supply_from_the_capital():
    front = Front(K=[fleet(507, "D7"), fleet(508, "D7"), fleet(1010, "D7"), fleet(1010, "BATS")])
    assert front.shown("K3")["supplied"]
    assert front.refusal("production", "KH1 assign K2").startswith("5H.33")
    assert front.refusal("production", "KH1 assign K3").startswith("5H.33")
    assert front.close("KH1 assign K1")["KH1"].fleet == "K1"


@pytest.mark.rule("5H.33")
def test_only_an_empty_counter_is_reassigned_and_it_may_come_from_anywhere():
    front = Front(K=[fleet(501, "D7", 1), fleet(1010, "D7", 0), fleet(503, "D7")])
    assert front.refusal("production", "KH1 assign K3").startswith("5H.33")
    assert front.refusal("production", "KH1 release").startswith("5H.33")
    assert front.close("KH2 assign K3", "KH2 buy 2")["KH2"].fleet == "K3"


@pytest.mark.rule("5H.26")
@pytest.mark.parametrize("support", ["adopt", "expedition"])
def test_a_squadron_is_never_adopted_or_in_an_expedition(support):
    front = Front(K=[fleet(1002, "2xD7", 2), fleet(1002, "D7")], L=[fleet(1002, "D7")])
    assert front.refusal("production", f"K1 {support} Lyran").startswith("5H.26")
    assert front.refusal("production", f"KH1 {support} Lyran").startswith("5H.26")
    assert front.refusal("production", f"K2 {support} Lyran", "KH2 assign K2").startswith("5H.26")
    front.close(f"K2 {support} Lyran")
    for line in ("K1 join K2", "K1 join L1", "K1 split D7 with KH1 to K2"):
        assert front.refusal("movement", line).startswith("5H.26")


@pytest.mark.rule("5H.21", "5H.31")
def test_ships_come_and_go_and_the_squadron_moves_with_its_fleet():
    front = Front(K=[fleet(501, "2xD7, F5", 4), fleet(501, "2xD5"), fleet(503, "FF")])
    front.do("movement", "K2 join K1", "K1 split 2xD7 to 0602", "K1 join K3")
    assert (front["KH1"].fleet, front["KH1"].strength, front.ships("K3")) == ("K3", 4, "FF, F5, 2xD5")


@pytest.mark.rule("5H.21", "5H.31")
def test_the_owner_says_which_part_keeps_the_squadron():
    front = Front(K=[fleet(501, "4xD7", 4), fleet(501, "D7", 1)])
    assert front.refusal("movement", "K1 split 2xD7 with KH2").startswith("5H.21")
    front.close("K1 split 2xD7 with KH1 to 0504")
    assert (front[front["KH1"].fleet].at, front["KH1"].strength) == (504, 4)


@pytest.mark.rule("5H.31")
@pytest.mark.parametrize("line", ["KH1 move 0503", "KH1 react always", "KH1 join K2", "K1 split KH1 to 0503"])
def test_a_squadron_does_not_move_or_react_by_itself(line):
    assert Front(K=[fleet(501, "2xD7", 4), fleet(501, "B10")]).refusal("movement", line).startswith("5H.31")


@pytest.mark.rule("5H.24b", "5H.31")
@pytest.mark.parametrize("line", ["K1 split 2xD7 to 0503", "K1 split D7 with KH1 to 0503", "K1 split 2xD7 to K2"])
def test_an_order_that_strands_fighters_says_how_many_and_must_be_confirmed(line):
    front = Front(K=[fleet(501, "3xD7", 5), fleet(501, "B10")])
    refusal = front.refusal("movement", line)
    assert refusal.startswith("5H.24") and "3 heavy fighters" in refusal and f"{line} anyway" in refusal
    assert front.close(f"{line} anyway")["KH1"].strength == 2


@pytest.mark.rule("5H.24b")
@pytest.mark.parametrize(("choice", "left"), [("", (4, 0)), (" losing KH1", (2, 2))])
def test_the_smallest_squadron_loses_first_unless_the_owner_says(choice, left):
    front = Front(K=[fleet(501, "3xD7", 4, 2)]).do("movement", f"K1 split D7 anyway{choice}")
    assert (front["KH1"].strength, front["KH2"].strength) == left


@pytest.mark.rule("5H.24b", "5H.33")
def test_a_counter_left_with_no_ship_to_carry_it_comes_off():
    front = Front(K=[fleet(501, "D7, POL", 2)]).do("movement", "K1 split D7 to 0503 anyway")
    assert (front["KH1"].fleet, [each.number for each in front.events(Stranded)]) == (None, [2])


@pytest.mark.rule("5H.23")
def test_out_of_supply_a_squadron_survives_and_moves_but_does_nothing():
    front = Front(K=[fleet(1010, "D5VH, 2xD7", 3)])
    assert front.shown("K1")["compot"] == (6 + 8 + 8) / 2 + 8
    assert front.refusal("production", "KH1 transfer 1 from K1").startswith("5H.23")
    assert front.do("movement", "K1 move 1012").turn(3)["KH1"].strength == 3
