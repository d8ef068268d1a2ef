"""Picking some of a file's ships, and how many systems a battle may have."""

import tomllib

import pytest

from bot.core.errors import BadFile, Refusal
from bot.core.text import plain
from tests.games.fullthrust.ship_files import as_file, built, managed, managed_fleet, swarm
from tests.games.fullthrust.skirmish import GAME

FLEETS = GAME.fleets
DESIGNS = """
[designs.Raider]
mass = 60
hull = 20
thrust = 4
systems = ["fcs", "rack", "hangar"]
fighters = ["standard"]
[designs."Raider (2)"]
mass = 60
hull = 20
thrust = 4
systems = ["fcs", "rack", "hangar"]
fighters = ["heavy"]
"""
SURVIVORS = f"""ships = [
  {{ name = "Raider", design = "Raider", hull_lost = 1, spent = ["rack-a"] }},
  {{ name = "Jackal", design = "Raider", hull_lost = 2 }},
  {{ name = "Dingo, Too", design = "Raider (2)", hull_lost = 3 }},
]{DESIGNS}""".encode()
SCENARIO = f"""game = "fullthrust"
name = "Rematch"
sides = [
  {{ name = "Blue", ships = [{{ tag = "B1", name = "Fox", design = "Raider", at = [0,0], course = 3, hull_lost=7 }}] }},
  {{ name = "Red", ships = [{{ tag = "R1", design = "Raider", at = [50, 0], course = 9 }}] }},
]{DESIGNS}"""


def ships(state, side="Blue"):
    return [(ship.name, ship.hull_lost) for ship in state.table.ships.values() if ship.side == side]


@pytest.fixture
def lobby():
    return FLEETS.open(2, None, 6)


@pytest.fixture
def battle():
    return GAME.setup.load(tomllib.loads(SCENARIO))[0]


@pytest.mark.parametrize(
    ("picks", "expected"),
    [
        ("Raider", [("Raider", 1)]),
        ("jack", [("Jackal", 2)]),
        ("Dingo Too", [("Dingo, Too", 3)]),
        ("Raider (2)", [("Dingo, Too", 3)]),
        ("3 raiders", [("Raider", 1), ("Jackal", 2), ("Dingo, Too", 3)]),
        ("Jackal, 2 Raider", [("Jackal", 2), ("Raider", 1), ("Dingo, Too", 3)]),
        ("all, destroyer", [("Raider", 1), ("Jackal", 2), ("Dingo, Too", 3), ("", 0)]),
    ],
)
def test_picked_survivors_are_as_their_file_has_them(lobby, battle, picks, expected):
    FLEETS.add(lobby, "Blue", SURVIVORS, picks)
    FLEETS.add(lobby, "Red", SURVIVORS, "no such ship")
    FLEETS.add(lobby, "Red", None, picks)
    GAME.editing.apply(battle, f"add Red {picks} at 90,40", SURVIVORS)
    assert ships(lobby) == ships(lobby, "Red") == ships(battle, "Red")[1:] == expected


def test_each_survivor_comes_once_unless_it_is_removed_and_then_new_ships_are_announced(lobby):
    for _ in range(3):
        FLEETS.add(lobby, "Blue", SURVIVORS, "Raider")
    assert not lobby.table.ships["B1"].system("rack-a").working
    with pytest.raises(Refusal, match="only 1 ship called Jackal"):
        FLEETS.add(lobby, "Blue", None, "Jackal")
    assert "no more of Raider, so 1 ship came new" in plain(FLEETS.add(lobby, "Blue", None, "Raider").lines[0])
    FLEETS.remove(lobby, ["B2"])
    FLEETS.add(lobby, "Blue", None, "Jackal")
    assert ships(lobby) == [("Raider", 1), ("Jackal", 2), ("Dingo, Too", 3), ("Raider", 0)]


def test_the_menu_says_that_a_pick_is_worn(lobby):
    FLEETS.add(lobby, "Blue", SURVIVORS, "Jackal")
    offers = {offer.name: offer.detail for offer in FLEETS.offers(lobby, "Blue") if offer.uploaded}
    assert list(offers) == ["Dingo Too", "Raider", "Raider (2)"]
    assert all("worn" in detail for detail in offers.values())


def test_a_picked_ship_of_another_tools_fleet_keeps_its_own_load_out(lobby):
    snowy = {"name": "Snowy", "design_id": "x", "loadout": {"magazines": [{"magazine": "m", "salvos": ["er"]}]}}
    FLEETS.add(lobby, "Blue", managed_fleet({"design_id": "x"}, snowy, designs=[managed(id="x")]), "Snowy")
    assert lobby.table.ships["B1"].system("magazine-a").salvoes == "0 + 1 er"


def test_a_file_of_one_ship_gives_as_many_as_are_asked_for(lobby):
    assert "came new" not in "".join(FLEETS.add(lobby, "Blue", as_file(built()), "3 Heron").lines)
    assert ships(lobby) == [("Heron", 0)] * 3


def test_reinforcements_come_once_each_and_are_listed_as_worn(battle):
    for _ in range(2):
        GAME.editing.apply(battle, "add Red Raider at 90,40", SURVIVORS)
    assert ships(battle, "Red") == [("", 0), ("Raider", 1), ("Jackal", 2)]
    assert "2 hull lost" in "".join(FLEETS.describe(battle, "Red"))


def test_a_scenarios_ship_keeps_its_wear_through_a_load_out_and_when_it_is_picked(lobby, battle):
    FLEETS.change_loadout(battle, "BF1", "heavy")
    FLEETS.add(lobby, "Blue", SCENARIO.encode(), "Fox")
    assert ships(battle) == ships(lobby) == [("Fox", 7)]
    with pytest.raises(BadFile, match="B1: it has lost 20 of its 20"):
        GAME.setup.load(tomllib.loads(SCENARIO.replace("hull_lost=7", "hull_lost=20")))


def test_the_sides_share_the_limit_on_systems(lobby):
    FLEETS.add(lobby, "Blue", swarm(39), None)
    FLEETS.add(lobby, "Red", swarm(1), None)
    with pytest.raises(Refusal, match="10,000 systems in all"):
        FLEETS.add(lobby, "Red", swarm(1, '"pds"'), None)


def test_reinforcements_count_towards_the_limit_on_systems(battle):
    GAME.editing.apply(battle, "add Red at 90,40", swarm(39))
    for line in ("add Red at 90,40", "add Blue hulk at 10,40"):
        with pytest.raises(Refusal, match="10,000 systems in all"):
            GAME.editing.apply(battle, line, swarm(1))
