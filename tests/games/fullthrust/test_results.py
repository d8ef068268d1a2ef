import pytest

from bot.core.events import LoggedEvent
from bot.games.fullthrust.events import CraftHit, ShipHit
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship
from tests.games.side_results import results_by_side


def results(battle):
    return results_by_side(GAME, battle.state, battle.logged_events)


@pytest.mark.other_dice_show_1
def test_a_carrier_is_lost_with_its_group_and_its_killer_comes_first():
    blue = ship("B1", (0, 0), "fcs", "beam1"), ship("B2", (0, 1), "fcs", "beam1", name="Merlin")
    red = ship("R1", (0, 5), "hangar", hull=2, fighters=["standard"], name="Nest"), ship("R2", (1, 5))
    battle = Skirmish(*blue, *red, dice={"fire B1": "4", "fire B2": "6"})
    battle.do("activation", "B1 fire R2").do("activation", "B2 fire R1")
    assert results(battle) == {
        "Blue": (
            f"{battle['R1'].points + 6 * 3} points destroyed",
            [],
            ["B2 Merlin: destroyed R1; dealt 2 damage", "B1: dealt 1 damage"],
        ),
        "Red": (
            "0 points destroyed",
            ["R1 Nest, destroyed by B2 on turn 1", "RF1, destroyed in its hangar on turn 1"],
            [],
        ),
    }


@pytest.mark.other_dice_show_1
def test_a_salvo_counts_for_the_ship_that_launched_it(inbound):
    battle = inbound((0, 0), ship("B1", (0, 0)), dice={"missiles RS1": "3"}).end_turn()
    assert results(battle)["Red"][2] == ["R1: dealt 3 damage"]


def test_parts_count_for_their_group_and_harm_to_ones_own_side_for_nobody():
    battle = Skirmish(ship("B1", (0, 0)), ship("B2", (1, 0)), group("BF1", (0, 0)), group("RF1", (0, 0)))
    events = CraftHit("BF1b", ("RF1c",), 0, (), (2,), (0,)), ShipHit("B1", "B2", 1, (), 0, 4, ())
    battle.logged_events = [LoggedEvent(1, "4A", event) for event in events]
    assert results(battle)["Blue"][2] == ["BF1: shot down 2 fighters"]
    assert results(battle)["Red"][1] == ["2 fighters lost"]
