"""Previews and descriptions run one side's orders, and the steps between them, in the order that play does."""

from dataclasses import replace

import pytest

from tests.games.campaign.front import GAME, Front, battle, fleet


def emptied_carriers(at, ships, *squadrons, **given):
    """K1 at production, in supply, with none of its own fighters left."""
    front = Front(K=[fleet(at, ships, *squadrons)], **given).until("production")
    front.table.update_ships("K1", [replace(ship, fighters=0, heavy=0) for ship in front["K1"].ships])
    return front


def previewed_battle(front, *moves):
    """The table for the battles, previewed from production."""
    view = front.view()
    moving, draft = GAME.orders.preview(view, "movement", []), []
    for line in moves:
        draft = GAME.orders.add_order(moving, "movement", draft, front.read(line))
    return GAME.orders.preview(view, "forces", draft).table


@pytest.mark.rule("CW-1")
def test_a_carrier_is_refilled_before_it_moves_out_of_supply():
    front = emptied_carriers(506, "CV", Z=[fleet(510, "D7")])
    previewed = previewed_battle(front, "K1 move 0510")
    assert previewed.fleets["K1"].ships[0].fighters == 6
    assert previewed.fleets == front.do("movement", "K1 move 0510").table.fleets


@pytest.mark.rule("CW-1")
def test_a_carrier_that_moves_into_supply_is_not_refilled():
    front = emptied_carriers(509, "CV")
    assert previewed_battle(front, "K1 move 0506").fleets["K1"].ships[0].fighters == 0


@pytest.mark.rule("5H.25")
def test_a_transfer_in_movement_draws_on_a_carrier_that_production_refilled():
    front = emptied_carriers(502, "CVH, 3xD7", 1)
    previewed = previewed_battle(front, "KH1 transfer 2 from K1")
    assert (previewed.squadrons["KH1"].strength, previewed.fleets["K1"].ships[0].heavy) == (3, 4)


def described(front, *lines):
    return [GAME.orders.describe_order(front.view(), order) for order in front.orders(*lines)]


@pytest.mark.rule("CW-16")
def test_a_policy_for_losses_is_described_by_what_it_would_take():
    front = battle("D7, F5", "D7", other_dice=1).dealt(K1=5).until("losses")
    [description] = described(front, "K1 take spread")
    assert description.startswith("5 damage: ")
    assert "F5" in description
    assert front.ships("K1") == "D7, F5"


@pytest.mark.rule("CW-14")
def test_the_best_force_is_weighed_again_after_losses():
    front = battle("D7, F5", "D7", other_dice=1)
    assert described(front, "K1 force best")[0].startswith("ComPot 13 against up to 8 ")
    front.dealt(K1=5).until("forces")
    assert described(front, "K1 force best")[0].startswith("ComPot 11 against up to 8 ")


def test_a_join_is_offered_plainly_though_the_draft_sends_the_other_fleet_out_of_reach():
    front = Front(K=[fleet(501, "3xD7", 6), fleet(506, "D7")]).until("movement")
    choices = GAME.orders.choices(front.view(), "movement", "K1", front.orders("K2 move 0510"))
    assert "K1 join K2" in [str(choice.order) for choice in choices]


def test_a_line_for_every_round_can_be_described_after_the_last_ship_is_lost():
    front = Front(K=[fleet(507, "D7")], Z=[fleet(507, "DN")])
    front.do("movement")
    [order] = front.orders("K1 force best")
    del front.table.fleets["K1"]
    assert GAME.orders.describe_order(front.view(), order) == "no ships are left"
