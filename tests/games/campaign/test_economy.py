"""Supply, income, production and victory."""

import pytest

from bot.games.campaign.events import CutOff, SupportEnded
from tests.games.campaign.front import GAME, Front, fleet


def world(at, rank="minor"):
    return {"name": f"World {at}", "at": at, "rank": rank}


@pytest.mark.rule("CW-4")
@pytest.mark.parametrize(
    ("links", "worlds", "reach"),
    [
        ([], [], 507),
        ([fleet(507, "BATS")], [], 513),
        ([], [world(506)], 512),
        ([fleet(504, "BS")], [world(509)], 515),
        ([fleet(504, "CONVOY"), fleet(509, "CONVOY")], [], 510),
        ([fleet(504, "CONVOY")], [world(509)], 510),
        ([fleet(504, "PDU")], [], 507),
    ],
)
def test_supply_runs_six_hexes_from_each_link_and_a_convoy_links_nothing(links, worlds, reach):
    front = Front(K=[fleet(reach, "F5"), fleet(reach + 1, "F5"), *links], races={"K": {"worlds": worlds}})
    assert (front.shown("K1")["supplied"], front.shown("K2")["supplied"]) == (True, False)


@pytest.mark.rule("CW-5")
@pytest.mark.parametrize(
    ("enemy", "friends", "open_"),
    [
        (fleet(504, "FF"), [], False),
        (fleet(504, "FF"), [fleet(504, "F5")], True),
        (fleet(604, "FF"), [], False),
        (fleet(604, "FF"), [fleet(404, "F5")], True),
        (fleet(704, "FF"), [], True),
        (fleet(604, "BATS"), [], False),
        (fleet(604, "MB"), [], False),
        (fleet(604, "(BATS)"), [], True),
    ],
)
def test_the_enemy_cuts_supply_in_its_hex_and_beside_it(enemy, friends, open_):
    assert Front(K=[fleet(507, "F5"), *friends], Z=[enemy]).shown("K1")["supplied"] == open_


@pytest.mark.rule("CW-6", "CW-8", "5H.23")
def test_a_fleet_that_is_cut_off_is_told_so_and_its_carriers_are_not_refilled():
    front = Front(K=[fleet(507, "CV, D7", 2)], Z=[fleet(507, "FF"), fleet(804, "FF")], other_dice=3)
    front.dealt(K1=4, Z1=6).do("losses", "K1 take 4 fighters").edit("Z2 at 0504").turn(2)
    assert front.shown("K1")["fighters"] == 2
    assert CutOff("K1", ("KH1",)) in front.events(CutOff)
    assert front.edit("Z2 remove").close().shown("K1")["fighters"] == 6


@pytest.mark.rule("CW-6")
def test_ships_at_a_friendly_base_are_supplied():
    front = Front(K=[fleet(110, "F5"), fleet(111, "F5")], L=[fleet(110, "BATS")])
    assert (front.shown("K1")["supplied"], front.shown("K2")["supplied"]) == (True, False)


@pytest.mark.rule("CW-3")
def test_what_is_linked_pays_and_a_raided_province_does_not():
    worlds = [world(503, "major"), world(403), world(1215, "major")]
    home = {"income": None, "worlds": worlds, "provinces": ["0101-0202", "0801-0902", "1115-1216"]}
    assert Front(races={"K": home})["K"].ep == 100 + 10 + 5 + 3 + 2 + 2
    assert Front(races={"K": home}, Z=[fleet(902, "FF")])["K"].ep == 100 + 10 + 5 + 3 + 2


@pytest.mark.rule("CW-3", "CW-21")
def test_a_place_with_only_enemies_in_it_changes_hands_and_pays_half():
    theirs = {"worlds": [world(506, "major"), world(906)], "provinces": ["0505-0607", "0905-0906"]}
    front = Front(K=[fleet(506, "D7"), fleet(905, "D7")], races={"Z": theirs}).turn(3)
    assert [each.owner for each in front.table.provinces] == ["Klingon", "Kzinti"]
    assert front["K"].ep == 100 + 2.5 + 1
    assert GAME.display.export(front.view())["races"][0]["points"] == 4


@pytest.mark.rule("CW-7")
@pytest.mark.parametrize(("how", "payer"), [("adopt", "L"), ("expedition", "K")])
def test_support_through_an_ally_costs_half_a_point_a_ship_each_turn(how, payer):
    front = Front(
        K=[fleet(1206, "4xF5"), fleet(1206, "9xF5")], L=[], races={"L": {"worlds": [world(1001) | {"income": 0}]}}
    )
    assert not front.shown("K1")["supplied"]
    assert front.refusal("production", f"K1 {how}", f"K2 {how}").startswith("CW-7")
    assert (front.close(f"K1 {how} Lyran").shown("K1")["supplied"], front[payer].ep) == (True, 98)
    assert front.turn(3)["K"].ep + front["L"].ep == 196
    assert not front.close("K1 recall").shown("K1")["supplied"]


@pytest.mark.rule("CW-7")
def test_an_expedition_needs_its_own_grid_to_reach_the_allys():
    assert not Front(K=[fleet(1206, "F5")], L=[]).close("K1 expedition").shown("K1")["supplied"]


@pytest.mark.rule("CW-7", "CW-6")
def test_support_that_is_not_paid_for_gives_no_supply_that_turn():
    front = Front(K=[fleet(1206, "4xF5")], L=[], races={"L": {"ep": 3}}).close("K1 adopt").turn(3)
    assert front.events(SupportEnded) == [SupportEnded("K1", unpaid=True)]
    assert "half speed" in front.refusal("movement", "K1 move 1202")


@pytest.mark.rule("CW-7")
def test_support_ends_when_the_ally_concedes():
    front = Front(K=[fleet(1206, "4xF5")], L=[], races={"L": {"worlds": [world(1001)]}}).close("K1 expedition")
    GAME.rules.concede(front.state, "Lyran")
    assert (front.turn(3).shown("K1")["supplied"], front["K"].ep) == (False, 98)


@pytest.mark.rule("CW-7", "5H.23")
def test_only_adopted_ships_join_an_allys_fleet_where_they_carry_nothing():
    front = Front(K=[fleet(503, "D7", 2)], L=[fleet(503, "D7"), fleet(503, "D7")]).close("L1 adopt")
    assert front.refusal("movement", "L2 join K1").startswith("CW-7")
    assert (front.close("L1 join K1").ships("K1"), front.shown("K1")["capacity"]) == ("D7, Lyran D7", 2)
    assert front.turn(3)["K"].ep == 99


@pytest.mark.rule("CW-8")
@pytest.mark.parametrize(("at", "yard"), [(501, []), (503, [fleet(503, "BATS")]), (503, [fleet(503, "FRD")])])
def test_repair_is_half_a_point_for_each_point_of_crippled_defence(at, yard):
    front = Front(K=[fleet(at, "(D7), 2x(F5)"), fleet(505, "(D7)"), fleet(510, "(D7), FRD"), *yard])
    assert front.refusal("production", "K2 repair all").startswith("CW-8")
    assert front.refusal("production", "K3 repair all").startswith("CW-8")
    assert (front.close("K1 repair D7, F5").ships("K1"), front["K"].ep) == ("D7, F5, (F5)", 100 - 2 - 1.5)


@pytest.mark.rule("CW-8")
def test_repair_all_goes_as_far_as_the_money():
    front = Front(K=[fleet(501, "(F5), (DN), (D7)")], races={"K": {"ep": 4.5}}).close("K1 repair all")
    assert (front.ships("K1"), front["K"].ep) == ("F5, DN, (D7)", 0)


@pytest.mark.rule("CW-9")
def test_ships_are_built_at_the_capital_with_their_fighters_and_may_move():
    front = Front().close("K build CV, TGA+VAP, 2xFF").close("K1 move 0507")
    assert (front["K"].ep, front.shown("K1")["fighters"], front["K1"].at) == (100 - 24 - 8 - 14 - 5, 12, 507)


@pytest.mark.rule("CW-9")
def test_new_ships_join_only_a_fleet_of_their_own_speed():
    front = Front(K=[fleet(501, "LAV"), fleet(501, "D7")]).close("K build F5, CONVOY")
    assert [front.ships(tag) for tag in ("K1", "K2", "K3")] == ["LAV", "D7, F5", "CONVOY"]
    assert front["K"].ep == 100 - 3 - 6


@pytest.mark.rule("CW-9")
@pytest.mark.parametrize(
    ("ships", "words"),
    [
        ("5xFF", "CW-9"),
        ("3xB10", "costs 132 EP"),
        ("BATS", "cannot be built"),
        ("PDU", "cannot be built"),
        ("(D7)", "builds them whole"),
        ("captured D7", "only its own"),
        ("VAP", "goes after its tug"),
    ],
)
def test_what_cannot_be_built(ships, words):
    assert words in Front().refusal("production", f"K build {ships}")


@pytest.mark.rule("CW-9")
def test_nothing_is_built_with_an_enemy_at_the_capital():
    assert Front(K=[fleet(501, "SB")], Z=[fleet(501, "FF")]).refusal("production", "K build FF").startswith("CW-9")


def result(front):
    while not front.table.over:
        front.close()
    return front.table.turn, front.table.winner


@pytest.mark.rule("CW-21")
def test_an_alliance_is_beaten_once_it_holds_none_of_its_capitals():
    assert result(Front(K=[fleet(513, "D7")])) == (1, "Coalition")
    assert result(Front(Z=[fleet(501, "D7")], L=[], turns=4)) == (4, "Hegemony")
    assert result(Front(Z=[fleet(501, "D7"), fleet(1201, "D7")], L=[])) == (1, "Hegemony")


@pytest.mark.rule("CW-21")
@pytest.mark.parametrize(("victory", "last"), [({}, 6), ({"target": 2}, 2), ({"target": 2.25}, 6)])
def test_points_win_at_the_last_turn_or_at_the_target_once_all_have_moved(victory, last):
    front = Front(K=[fleet(506, "D7")], races={"Z": {"worlds": [world(506)]}}, turns=6, victory=victory)
    assert result(front) == (last, "Coalition")


@pytest.mark.rule("CW-21")
def test_level_points_are_a_draw_and_a_ship_is_a_quarter():
    assert result(Front(turns=2)) == (2, None)
    front = Front(K=[fleet(507, "DN")], Z=[fleet(507, "FF")], turns=2, other_dice=3).dealt(Z1=6)
    assert (result(front), front["K"].points) == ((2, "Coalition"), 0.25)


@pytest.mark.rule("CW-21")
def test_an_ally_gives_back_a_world_that_it_frees():
    front = Front(K=[fleet(1003, "D7")], L=[], races={"L": {"worlds": [world(1003)]}}).edit("Z owns 1003")
    assert front.turn(2).table.worlds[1003].owner == "Lyran"


@pytest.mark.rule("CW-21", "CW-13")
def test_with_three_alliances_the_war_goes_on_until_one_is_left():
    front = Front(K=[fleet(507, "DN")], Z=[fleet(507, "DN", 2)], R=[fleet(507, "DN")], other_dice=3).until("losses")
    assert list(front.table.combatants) == ["K1", "Z1"]
    GAME.rules.concede(front.state, "Kzinti")
    assert (front.table.over, front.ships("Z1"), front["ZH1"].strength) == (False, None, 0)
    assert front.turn(3).until("forces").asked() == ["K1", "R1"]
    GAME.rules.concede(front.state, "Klingon")
    assert (front.table.over, front.table.winner) == (True, "Empire")


def test_an_ally_takes_over_a_battle_from_a_race_that_concedes():
    front = Front(K=[fleet(507, "3xD7", 6)], L=[fleet(507, "DN")], Z=[fleet(507, "2xDN")], other_dice=3).dealt(K1=12)
    GAME.rules.concede(front.state, "Klingon")
    assert front.do("losses", "L1 take spread").ships("L1") == "(DN)"
