"""Other people's files, which are not ours to ship. AIRBOSS_SHIP_FILES names a folder of them."""

import json
import os
from pathlib import Path

import pytest

from bot.core.errors import BadFile
from bot.games import GAMES
from bot.games.fullthrust.fleets.readers import read_file
from bot.referee import scenarios
from bot.referee.action_context import ActionContext
from bot.referee.play import flow
from bot.referee.seating import assigning, lobby

FOLDER = Path(os.environ.get("AIRBOSS_SHIP_FILES", ""))
pytestmark = pytest.mark.skipif(not os.environ.get("AIRBOSS_SHIP_FILES"), reason="AIRBOSS_SHIP_FILES is not set")
FLEETS = GAMES["fullthrust"].fleets
BOOKS = {"fb_fb1": 65, "fb_fb2_kravak": 16, "fb_fb2_phalon": 15, "fb_fb2_savasku": 14}
MISPRINTS = {"Do'San": 691}  # printed as 671, though its parts add up to this


def book(name):
    return (FOLDER / "fleet-manager" / f"{name}.json").read_bytes()


def test_every_file_imports_whole_and_survives_an_export():
    files = [*FOLDER.glob("builder/*.json"), *FOLDER.glob("fleet-manager/*.json")]
    assert len(files) >= 20
    for file in files:
        state = FLEETS.open(2, None, 1)
        FLEETS.add(state, "Blue", file.read_bytes(), "all")
        FLEETS.add(state, "Red", FLEETS.export(state, "Blue")[0].encode(), None)
        blue, red = (
            [fleet_ship.design for fleet_ship in force.ships] for force in state.player_fleets.by_side.values()
        )
        assert blue == red
        if file.name == "ship-gunboat-carrier.json":
            assert blue[0].unsupported == ["gunboatSquadrons", "gunboatRack"]
        else:
            assert all(design.mass_used == design.mass and not design.unsupported for design in blue), file.name


def test_the_foreign_file_is_refused():
    with pytest.raises(BadFile, match="ftDamage"):
        read_file((FOLDER / "foreign" / "ftdamage-battleship.json").read_bytes())


@pytest.mark.parametrize("name", BOOKS)
def test_designs_cost_what_the_book_prints(name):
    printed = {each["name"]: each["source"]["npv_book"] for each in json.loads(book(name))["designs"]}
    costs = {each.name: each.design.points for each in read_file(book(name)).classes}
    assert len(costs) == BOOKS[name]
    assert costs == {ship: MISPRINTS.get(ship, points) for ship, points in printed.items()}


@pytest.mark.parametrize("name", BOOKS)
def test_each_design_fights_a_computer_battle(name):
    designs = read_file(book(name)).classes
    for number, ship_class in enumerate(designs):
        match = scenarios.open_for_fleets(2, None, 3, 0, 0, 0)
        match.state.player_fleets.by_side["Blue"].uploaded_classes = [ship_class]
        FLEETS.add(match.state, "Blue", None, ship_class.name)
        FLEETS.add(match.state, "Red", None, ("light-carrier", "arsenal", "phalon-warden", "missile-boat")[number % 4])
        match.state.table["B1"].at, match.state.table["R1"].at = (45, 40), (75, 40)
        context = ActionContext(match, 0, lambda turn, number=number: f"{number:016x}{turn:016x}")
        assigning.computer(context, 0, None)
        lobby.start(context, 0)
        while match.waits_for_computer:
            flow.close_wait(context)
        assert match.status.over, ship_class.name
        assert any(roll["purpose"] != "initiative" for roll in context.rolls), ship_class.name
