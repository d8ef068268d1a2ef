import json

from typer.testing import CliRunner

from bot.cli import app
from bot.referee import scenarios
from tests.games.fullthrust.ship_files import as_file, built, catalogue, managed, managed_fleet


def check(tmp_path, source, *options):
    (tmp_path / "file").write_bytes(source)
    return CliRunner().invoke(app, ["check", str(tmp_path / "file"), *options])


def test_a_ship_is_shown_in_words_and_as_json(tmp_path):
    source = as_file(built({"name": "graser"}, points=333))
    words = check(tmp_path, source).output
    assert "mass 85, 290 points" in words and "says 333" in words and "Not supported: graser" in words
    [ship] = json.loads(check(tmp_path, source, "--json").output)["ships"]
    assert (ship["name"], ship["mass"], ship["hull"], ship["points"]) == ("Heron", 85, [7, 7, 6, 6], 290)


def test_a_scenario_lists_the_ships_of_every_side(tmp_path):
    ships = json.loads(check(tmp_path, scenarios.read_bundled("first-contact"), "--json").output)["ships"]
    assert [ship["name"] for ship in ships] == ["Steadfast", "Kestrel", "Anvil", "Cinder"]


def test_a_fleet_of_book_ships_fails_without_its_catalogue(tmp_path):
    fleet = managed_fleet({"name": "Snowy", "design_id": "fb:test:egret"})
    (tmp_path / "book").write_bytes(catalogue(managed()))
    assert check(tmp_path, fleet).exit_code == 1
    assert "Snowy" in check(tmp_path, fleet, "--catalogue", str(tmp_path / "book")).output
