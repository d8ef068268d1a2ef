"""`airboss verify`."""

import gzip
import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.core.stored import FORMAT
from bot.referee import scenarios
from bot.referee.offline import OfflineGame


def played(scenario, turns=None):
    game = OfflineGame(scenarios.read_bundled(scenario), 1, {}, {})
    list(game.play(turns))
    return json.loads(json.dumps(game.export()))


@pytest.fixture
def verify(tmp_path):
    def run(record):
        (tmp_path / "game.json").write_text(record if isinstance(record, str) else json.dumps(record), "utf-8-sig")
        return CliRunner().invoke(app, ["verify", str(tmp_path / "game.json")])

    return run


@pytest.mark.parametrize("scenario", ["first-contact", "patrol"])
def test_a_finished_game_passes_and_fails_once_a_face_is_changed(verify, scenario):
    record = played(scenario)
    result = verify(record)
    assert result.exit_code == 0
    assert f"{len(record['rolls'])} rolls checked and found right" in result.stdout
    assert all(f"{side}: scored" in result.stdout for side in record["sides"])
    faces = record["rolls"][0]["faces"]
    true, faces[0] = faces[0], faces[0] % 6 + 1
    result = verify(record)
    assert result.exit_code == 1
    assert f"shows {faces[0]} on die 1, where the secret gives {true}" in result.stderr


def _change_an_events_face(record):
    next(event for event in record["events"] if event["kind"] == "InitiativeRolled")["rolls"][0]["faces"] = [7]


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda record: record["dice"][0].update(secret="0" * 32), "secret does not match its hash"),
        (lambda record: record["dice"][0].update(hash="0" * 64), "secret does not match its hash"),
        (lambda record: record["dice"][0].update(secret=None), "turn 1's secret is missing"),
        (lambda record: record["rolls"][0].update(hash=record["dice"][1]["hash"]), "not one of that turn's"),
        (lambda record: record["undone"]["rolls"].append(record["rolls"][0] | {"faces": [1] * 9}), "secret gives"),
        (lambda record: record.update(format=FORMAT + 1), "newer release"),
        (lambda record: record["rolls"][0].pop("faces"), "rolls.1.faces"),
        (_change_an_events_face, "not among its turn's rolls"),
    ],
)
def test_any_other_change_to_the_dice_fails(verify, spoil, fault):
    record = played("first-contact")
    spoil(record)
    result = verify(record)
    assert (result.exit_code, fault in result.stderr) == (1, True)


def test_rolls_whose_secret_is_in_use_are_said_to_be_unchecked(verify):
    record = played("first-contact", turns=2)
    result = verify(record)
    assert result.exit_code == 0
    assert (
        f"{sum(roll['turn'] == 2 for roll in record['rolls'])} rolls of turn 2 cannot be checked yet" in result.stdout
    )


@pytest.mark.parametrize("text", ["", "[]", "{}", "[" * 100_000])
def test_a_file_that_is_no_export_is_refused(verify, text):
    result = verify(text)
    assert (result.exit_code, "/game export" in result.stderr) == (1, True)


def test_a_compressed_file_that_is_cut_short_or_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    packed = gzip.compress(b" " * 20_000)
    monkeypatch.setattr("bot.referee.records.verify.MOST_BYTES", 10_000)
    for data, says in ((packed[:15], "cut short"), (packed, "over the limit")):
        (tmp_path / "game.json.gz").write_bytes(data)
        result = CliRunner().invoke(app, ["verify", str(tmp_path / "game.json.gz")])
        assert (result.exit_code, says in result.stderr) == (1, True)
