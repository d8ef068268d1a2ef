import pytest

from bot.core.errors import Illegal
from bot.core.viewers import PUBLIC
from bot.games.campaign.hexes import distance, neighbours
from tests.games.campaign.front import GAME, Front, fleet


@pytest.mark.rule("CW-10")
def test_even_columns_sit_half_a_hex_lower():
    assert set(neighbours(1402, (40, 30))) == {1302, 1303, 1401, 1403, 1502, 1503}
    assert set(neighbours(1503, (40, 30))) == {1402, 1403, 1502, 1504, 1602, 1603}
    assert (distance(1401, 1202), distance(1401, 1411)) == (2, 10)


@pytest.mark.rule("CW-10", "CW-6")
@pytest.mark.parametrize(
    ("start", "ships", "speed"),
    [(501, "D7", 6), (501, "D7, LAV", 3), (501, "MON", 2), (501, "CONVOY", 2), (501, "FRD", 1), (508, "D7", 3)],
)
def test_a_fleet_has_its_slowest_ships_speed_and_half_out_of_supply(start, ships, speed):
    front = Front(K=[fleet(start, ships)])
    assert front.refusal("movement", f"K1 move {start + speed + 1}").startswith("CW-10")
    assert front.close(f"K1 move {start + speed}")["K1"].at == start + speed


@pytest.mark.rule("CW-10")
def test_joining_and_splitting_win_no_extra_hexes():
    front = Front(K=[fleet(501, "D7"), fleet(505, "D7"), fleet(505, "BATS")])
    assert front.refusal("movement", "K1 join K2", "K2 move 0508").startswith("CW-10")
    assert front.refusal("movement", "K1 join K2", "K2 split D7 to 0508").startswith("CW-10")
    assert "cannot move" in front.refusal("movement", "K3 move 0506")
    assert "tag of their own" in front.refusal("movement", "K2 join K3")


@pytest.mark.rule("CW-1")
def test_alliances_take_turns_and_the_others_only_react():
    front = Front(K=[fleet(501, "D7")], L=[fleet(1201, "D7")], Z=[fleet(513, "D7")], R=[])
    assert front.refusal("production", "Z build D7").startswith("CW-1:")
    assert front.refusal("movement", "Z1 move 0512").startswith("CW-1:")
    assert front.asked() == ["K1", "L1"]
    assert [front.turn(turn).table.mover for turn in (2, 3, 4)] == ["Hegemony", "Empire", "Coalition"]


def may_leave(ours, going, theirs, *squadrons, at=507):
    """Whether some of our ships can leave the enemy's, which has the squadrons."""
    front = Front(K=[fleet(at, going), fleet(at, ours)], Z=[fleet(at, theirs, *squadrons)]).until("movement")
    try:
        return bool(front.orders(f"K1 move {at - 1}"))
    except Illegal as refusal:
        assert str(refusal).startswith("CW-11")
        return False


@pytest.mark.rule("CW-11")
def test_three_ships_a_cripple_and_nine_fighters_pin_four_ships_and_two_cripples():
    theirs = "CV, CVL, D7, (D7)"
    assert may_leave("4xF5, 2x(F5)", "F5", theirs)
    assert not may_leave("4xF5, (F5)", "(F5)", theirs)
    assert not may_leave("3xF5, 2x(F5)", "F5", theirs)
    assert may_leave("4xF5", "F5", theirs)  # the two halves do not make a ship


@pytest.mark.rule("CW-11")
def test_a_ship_that_stood_in_for_two_cripples_cannot_leave_after_them():
    front = Front(K=[fleet(507, "5xF5, 2x(F5)")], Z=[fleet(507, "CV, CVL, D7, (D7)")])
    assert front.refusal("movement", "K1 split 2x(F5) to 0506", "K1 split F5 to 0506").startswith("CW-11")


@pytest.mark.rule("CW-11")
def test_a_base_pins_only_by_its_fighters_and_heavy_ones_by_their_number():
    assert may_leave("F5", "F5", "BATS")
    assert not may_leave("F5", "F5", "SB")
    assert may_leave("7xF5", "F5", "3xCVH, F5")  # 18 fighters, though they are 24 factors


@pytest.mark.rule("5H.32")
def test_a_squadron_pins_by_its_fighters_pooled_with_the_rest():
    assert not may_leave("3xF5", "F5", "3xD7", 6)
    assert may_leave("4xF5", "F5", "3xD7", 6)
    assert may_leave("3xF5", "F5", "3xD7", 5)  # though their ComPot is 7
    assert not may_leave("3xF5", "F5", "CVL, 2xD7", 3)


@pytest.mark.rule("5H.32", "5H.23")
def test_a_squadron_out_of_supply_does_not_pin():
    assert may_leave("3xF5", "F5", "3xD7", 6, at=504)


@pytest.mark.rule("5H.32", "5H.31")
def test_a_squadron_that_stays_with_its_ships_helps_to_hold_the_enemy():
    front = Front(K=[fleet(507, "4xD7", 6)], Z=[fleet(507, "4xFF")])
    assert front.refusal("movement", "K1 split 2xD7 to 0506 anyway").startswith("CW-11")
    assert front.close("K1 split D7 to 0506")["K2"].at == 506


@pytest.mark.rule("CW-11")
def test_a_fleet_goes_round_the_enemy_or_is_pinned_and_done_moving():
    def front():
        return Front(K=[fleet(504, "2xD7, 2xF5")], Z=[fleet(506, "2xFF")])

    assert front().do("movement", "K1 move 0508")["K1"].at == 508
    assert front().do("movement", "K1 move 0506 0508")["K1"].at == 506
    assert "pinned" in front().refusal("movement", "K1 move 0506 0508", "K1 split D7 to 0505")
    pressed = front().do("movement", "K1 move 0506 0508 press on")
    assert [(pressed[tag].at, pressed.ships(tag)) for tag in ("K1", "K2")] == [(508, "2xD7"), (506, "2xF5")]


@pytest.mark.rule("5H.31", "CW-11")
def test_pressing_on_never_leaves_a_squadron_behind_or_strands_it():
    front = Front(K=[fleet(504, "2xD7, 2xF5", 5)], Z=[fleet(506, "2xFF")]).do("movement", "K1 move 0506 0508 press on")
    assert (front["K1"].at, front["KH1"].strength) == (506, 5)


@pytest.mark.rule("CW-12")
@pytest.mark.parametrize(
    ("at", "ships", "when", "reacts"),
    [
        (508, "FF", "always", True),
        (508, "DN", "never", False),
        (508, "D7", "stronger", True),
        (508, "D5", "stronger", False),
        (509, "DN", "always", False),
        (509, "D5S", "always", True),
        (510, "D5S", "always", False),
    ],
)
def test_a_reaction_reaches_one_hex_or_two_with_a_scout(at, ships, when, reacts):
    front = Front(K=[fleet(505, "D7")], Z=[fleet(at, ships)]).do("movement", "K1 move 0507", f"Z1 react {when}")
    assert front["Z1"].at == (507 if reacts else at)


@pytest.mark.rule("CW-12", "5H.31")
def test_a_fleet_reacts_once_with_its_squadron_and_pins_the_mover():
    front = Front(K=[fleet(505, "D7"), fleet(605, "D7")], Z=[fleet(508, "2xD7", 4)])
    front.do("movement", "Z1 react always", "K1 move 0507 0407", "K2 move 0607")
    assert (front["K1"].at, front["Z1"].at, front["KH1"].fleet, front["ZH1"].fleet) == (507, 507, None, "Z1")


@pytest.mark.rule("CW-12")
def test_pinned_and_slow_fleets_do_not_react():
    front = Front(K=[fleet(505, "D7"), fleet(508, "FF")], Z=[fleet(508, "DN"), fleet(607, "MON")])
    assert front.refusal("movement", "Z2 react always").startswith("CW-12")
    assert front.close("K1 move 0507", "Z1 react always")["Z1"].at == 508


@pytest.mark.rule("CW-12")
def test_a_standing_reaction_lasts_and_no_other_race_can_see_it():
    front = Front(K=[fleet(505, "D7")], Z=[fleet(508, "FF")]).do("movement", "Z1 react always")
    assert (front.view("K").reactions, GAME.view(front.state, PUBLIC).reactions) == ({}, {})
    assert front.turn(3).do("movement", "K1 move 0507")["Z1"].at == 507


@pytest.mark.rule("CW-12")
def test_a_fleet_can_be_given_a_standing_order_as_it_is_formed():
    front = Front(K=[fleet(505, "2xD7")]).do("movement", "K1 split D7 to 0506", "K2 react never")
    assert front.view("K").reactions == {"K2": "never"}
