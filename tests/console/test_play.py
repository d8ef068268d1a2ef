import json

import pytest
from typer.testing import CliRunner

from bot.cli import app

PICKETS = """
game = "fullthrust"
name = "Pickets"
turns = 3
[designs.picket]
mass = 30
hull = 9
thrust = 6
systems = ["fcs", "beam1"]
[[sides]]
name = "Blue"
ships = [{ tag = "B1", name = "Far Sight", design = "picket", at = [0, 0], course = 3, velocity = 10 }]
[[sides]]
name = "Red"
ships = [{ tag = "R1", design = "picket", at = [200, 0], course = 9, velocity = 6 }]
"""


@pytest.fixture
def airboss(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    (tmp_path / "pickets.toml").write_text(PICKETS)
    return lambda line: CliRunner().invoke(app, line.split())


def test_run_with_no_token_prints_the_steps(airboss, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=\n")
    result = airboss("run")
    assert result.exit_code == 1
    assert "Reset Token" in result.output


def test_a_seed_gives_one_game(airboss):
    first, again, other = (airboss(f"play first-contact --seed {seed}").stdout for seed in (1, 1, 2))
    assert first == again != other
    assert "Points destroyed" in first
    assert "**" not in first


@pytest.mark.parametrize(
    "orders",
    ["B1 P3\nturn 2\nB1 -2\n", "\ufeffTurn 1:\r\n“far sight” 3p\r\n\r\n# then slow\r\nTURN 2\r\nb1 –2\r\n"],
)
def test_orders_are_followed_turn_by_turn(airboss, tmp_path, orders):
    (tmp_path / "orders.txt").write_bytes(orders.encode())
    record = json.loads(airboss("play pickets.toml --orders orders.txt --turns 2 --json").stdout)
    ship = record["units"][0]
    # Example M1 ends at (4.330, 7.500) on course 12, and 8 mu more follow.
    assert (ship["x"], ship["y"], ship["course"], ship["velocity"]) == (pytest.approx(4.330, abs=0.001), 15.5, 12, 8)
    assert (record["turn"], record["step"], record["over"]) == (3, "1A", False)


@pytest.mark.parametrize(
    ("orders", "cause"),
    [("B1 P3+4", "needs 7 thrust, has 6"), ("turn 9\nB1 -", "turn 9"), ("B7 -", "No unit is called")],
)
def test_a_bad_order_is_an_error(airboss, tmp_path, orders, cause):
    (tmp_path / "orders.txt").write_text(orders)
    result = airboss("play pickets.toml --orders orders.txt")
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play jutland", "first-contact"),
        ("play absent.toml", "absent.toml"),
        ("play first-contact --pilot Green=random", "Blue, Red"),
        ("play first-contact --pilot Red=ace", "random"),
        ("play first-contact --pilot random", "SIDE=PILOT"),
    ],
)
def test_bad_arguments_name_the_cause(airboss, line, cause):
    result = airboss(line)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_the_json_is_the_public_view(airboss):
    record = json.loads(airboss("play carrier-strike --turns 3 --seed 1 --json").stdout)
    assert {
        "format",
        "game",
        "turn",
        "step",
        "over",
        "winner",
        "waiting_for",
        "units",
        "rolls",
        "events",
    } <= record.keys()
    assert all({"tag", "side", "x", "y", "velocity"} <= unit.keys() for unit in record["units"])
    assert all(roll["faces"] for roll in record["rolls"])
    assert [entry["secret"] is not None for entry in record["dice"]] == [True, True, False, False]
    assert "mission" not in json.dumps(record)


def test_win_rates_and_maps(airboss, tmp_path):
    tally = json.loads(airboss("play first-contact --games 5 --pilot red=random --json").stdout)
    assert list(tally["wins"]) == ["Blue", "Red"]
    assert sum(tally["wins"].values()) + tally["draws"] == 5
    airboss("play pickets.toml --maps maps")
    assert sorted(path.name for path in (tmp_path / "maps").iterdir()) == [f"turn-0{turn}.png" for turn in (1, 2, 3)]
