"""A gun with a point defence mode takes one new file and one line, and then works everywhere."""

import sys

import pytest

from bot.core.game import Question
from bot.core.odds_table import OddsQuestion
from bot.core.orders import Doctrine
from bot.games.fullthrust import registry, systems
from bot.games.fullthrust.fleets.entries import read_entry
from bot.games.fullthrust.fleets.readers import read_file
from bot.games.fullthrust.odds import FullThrustOdds
from tests.games.fullthrust.ship_files import as_file, built, managed
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, ship
from tests.games.fullthrust.systems import gatling


@pytest.fixture(autouse=True)
def with_gatling(monkeypatch):
    """As if `gatling.py` were in `systems/`, and listed there."""
    tables = [(table, dict(table)) for name, table in vars(registry).items() if name.isupper() and type(table) is dict]
    monkeypatch.setitem(sys.modules, f"{systems.__name__}.gatling", gatling)
    monkeypatch.setattr(systems, "MODULES", ("gatling",))
    systems.register_all()
    yield
    for table, before in tables:
        table.clear()
        table.update(before)
    registry.spec_of.cache_clear()
    read_entry.cache_clear()


def gunboat():
    return ship("B1", (0, 0), "fcs", "gatling F FS")


def test_it_is_read_from_our_files_with_its_mass_and_cost():
    file = '[designs.boat]\nmass = 20\nhull = 5\nthrust = 0\nsystems = ["2 gatling F FS"]'
    design = read_file(file.encode()).classes[0].design
    assert (design.mass_used, design.points) == (5 + 2 * 2, 20 + 2 * 5 + 2 * 2 * 4)


@pytest.mark.parametrize(
    "data",
    [
        built({"name": "gatling", "leftArc": "F", "numArcs": 2}),
        {"design": managed({"type": "gatling_battery", "arcs": ["F", "FS"]})},
    ],
    ids=["builder", "Fleet Manager"],
)
def test_it_is_read_from_other_tools_files(data):
    design = read_file(as_file(data)).classes[0].design
    assert ("gatling F FS" in map(str, design.systems), design.unsupported) == (True, [])


def test_it_fires_and_is_reported():
    battle = Skirmish(gunboat(), ship("R1", (0, 12)), dice={"fire B1": "1 2 3 4 5 6>1"})
    assert battle.do("activation", "B1 fire R1 gatling").damage("R1") == (0, 4)
    assert "B1 gatling → R1, 12.0 mu: 6 dice" in battle.said()


@pytest.mark.parametrize(("at", "why"), [((0, 13), "a gatling reaches 12"), ((-8, 3), "it is in arc FP")])
def test_a_refusal_says_why_it_cannot_fire(at, why):
    assert why in Skirmish(gunboat(), ship("R1", at)).refusal("activation", "B1 fire R1")


def test_it_defends_within_its_arcs_in_place_of_firing():
    units = gunboat(), group("RF1", (0, 4)), group("RF2", (-4, 0)), ship("R1", (0, 10))
    battle = Skirmish(*units, dice={"fire B1": "5"})
    assert "B1 pd RF1 gatling" in battle.offered("defence", "B1")
    assert "does not bear" in battle.refusal("defence", "B1 pd RF2")
    assert battle.do("defence", "B1 pd RF1")["RF1"].strength == 5
    assert "fired as point defence" in battle.refusal("activation", "B1 fire R1")


def test_it_has_odds_in_both_modes():
    def mean(weapon, target):
        return FullThrustOdds().answer(OddsQuestion(weapon, target, 5, 1, 0)).pool.mean

    # A beam die is worth 0.8, with its re-rolls.
    assert (mean("gatling", "ship"), mean("gatling-pd", "fighters")) == pytest.approx((6 * 0.8, 0.8))


def test_it_is_on_the_sheet_with_its_arcs():
    _, sheet = GAME.display.describe(Skirmish(gunboat()).view(), "B1")
    assert [card.arcs for card in sheet.cards if card.label == "gatling-a"] == [[(-30, 30), (30, 90)]]


@pytest.mark.other_dice_show_1
def test_it_is_repaired_and_the_computer_asks_for_that():
    battle = Skirmish(gunboat())
    battle["B1"].system("gatling-a").knock_out()
    assert computer(battle, "repairs") == ["B1 repair gatling-a with 3"]
    assert battle.do("repairs", "B1 repair gatling").lost("B1") == []


def test_the_computer_fires_it_and_defends_with_it():
    assert computer(Skirmish(gunboat(), ship("R1", (0, 10))), "activation") == ["B1 fire R1"]
    assert computer(Skirmish(gunboat(), group("RF1", (0, 4))), "defence") == ["B1 pd RF1 gatling-a"]


def computer(battle, stage):
    question = Question(battle.reach(stage).view("Blue"), stage, ["B1"], [], Doctrine())
    return [str(order) for order in GAME.pilots["computer"](question)]
