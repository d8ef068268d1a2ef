"""Choices that take more than one pick can be built up from the menus."""

from contextlib import suppress

import pytest

from bot.core.errors import Illegal
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship


@pytest.fixture
def crowd():
    enemies = [ship(f"R{number}", (0, 4 + number), "fcs") for number in range(1, 7)]
    return Skirmish(ship("B1", (0, 0), "3 fcs", "3 beam2"), ship("B2", (0, 0), "2 fcs", "beam2", "needle"), *enemies)


def test_fire_can_be_split_mount_by_mount_among_any_targets(crowd):
    two_ways = "B1 fire R1 beam2-a beam2-b, R6 beam2-c"
    assert two_ways in crowd.offered("activation", "B1", "B1 fire R1")
    assert "B1 fire R1 beam2-a, R6 beam2-c, R5 beam2-b" in crowd.offered("activation", "B1", two_ways)


def test_any_target_can_be_the_fallback(crowd):
    assert "B1 fire R5 beam2-a beam2-b beam2-c else R6" in crowd.offered("activation", "B1", "B1 fire R5")


def test_a_needle_can_be_aimed_within_split_fire(crowd):
    offers = crowd.offered("activation", "B2", "B2 fire R1 beam2, R2 needle")
    assert "B2 fire R1 beam2-a, R2 needle-a at drive" in offers


def test_point_defence_can_be_split_mount_by_mount():
    battle = Skirmish(ship("B1", (0, 0), "4 pds"), group("RF1", (0, 3)), group("RF2", (0, 4)))
    assert "B1 pd RF2 pds-a pds-b" in battle.offered("defence", "B1", "B1 pd RF1", "B1 pd RF2 pds-a")


def test_any_set_of_groups_can_be_launched():
    battle = Skirmish(ship("B1", (0, 0), "3 hangar", fighters=["standard"] * 3))
    assert "B1 launch BF1 BF3" in battle.offered("orders", "B1", "B1 launch BF3")


def test_an_unhurt_ship_can_leave_by_ftl_once_it_is_drafted_to_coast():
    assert "B1 ftl" in Skirmish(ship("B1", (0, 0), ftl=True)).offered("orders", "B1", "B1 -")


def test_kills_can_be_shared_among_any_foes_in_a_furball():
    reds = [group(f"RF{number}", (0, 0)) for number in (1, 2, 3)]
    battle = Skirmish(group("BF1", (0, 0)), *reds).do("attacks", *(f"{red.tag} dogfight BF1" for red in reds))
    assert "BF1 dogfight RF1 RF3" in battle.offered("furballs", "BF1", "BF1 dogfight RF3")


@pytest.mark.parametrize("lost", [[], ["fcs-a"]])
@pytest.mark.parametrize("unit", ["B1", "B2"])
def test_no_menu_offers_fire_that_would_run_only_in_part(crowd, unit, lost):
    for label in lost:
        crowd[unit].system(label).knock_out()
    draft, view = crowd.draft("activation", f"{unit} fire R1 beam2-a, R2"), crowd.view("Blue")
    for choice in GAME.orders.choices(view, "activation", unit, draft):
        with suppress(Illegal):
            assert not GAME.orders.add_order(view, "activation", [], choice.order)[-1].omitted, choice
