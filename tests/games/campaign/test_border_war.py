"""The bundled war, played from the command line."""

import json

from typer.testing import CliRunner

from bot.cli import app


def test_it_finishes_with_squadrons_in_its_battles():
    result = CliRunner().invoke(app, ["play", "border-war", "--seed", "1", "--json"])
    game = json.loads(result.stdout)
    forces = [fire["force"] for event in game["events"] if event["kind"] == "RoundFought" for fire in event["fire"]]
    assert (result.exit_code, game["over"]) == (0, True)
    assert any(tag[1] == "H" and strength for force in forces for tag, strength in force["squadrons"])
