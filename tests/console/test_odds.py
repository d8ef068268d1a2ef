import json

import pytest
from typer.testing import CliRunner

from bot.cli import app


def odds(line):
    return CliRunner().invoke(app, ["odds", *line.split()])


def test_it_prints_the_mean_and_the_chance_of_at_least_each_score():
    lines = odds("mkp --at ship --range 12").output.splitlines()
    assert lines[:4] == ["1 × mkp against a ship, at 12 mu", "Mean damage: 2.67", "At least 4: 50%", "At least 8: 17%"]


def test_json_has_the_mean_and_the_distribution():
    found = json.loads(odds("scattergun --at fighters --range 7 --level 1 --json").output)
    assert found["mean"] == 1.5
    assert found["distribution"] == pytest.approx({"0": 1 / 6, "1": 1 / 3, "2": 1 / 3, "3": 1 / 6})


def test_the_mean_of_open_ended_dice_is_exact():
    assert json.loads(odds("beam3 --at ship --range 12 --count 10 --json").output)["mean"] == 24


@pytest.mark.parametrize("line", ["beam1 --at ship --range 12.01", "stinger --at ship --range 9999"])
def test_out_of_range_is_a_mean_of_0(line):
    found = json.loads(odds(f"{line} --json").output)
    assert (found["mean"], found["distribution"]) == (0, {"0": 1})


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("torpedoe --at ship --range 1", "Did you mean torpedo"),
        ("zzz --at ship --range 1", "The weapons are fighters, pds"),
        ("pds --at moon --range 1", "The targets are ship, fighters, salvo, missile, bolt"),
        ("pds --at salvo --range -1", "range from 0"),
        ("pds --at salvo --range nan", "range from 0"),
        ("pds --at salvo --range inf", "range from 0"),
        ("pds --at salvo --range 1 --count 0", "count from 1 to 100"),
        ("pds --at salvo --range 1 --count 101", "count from 1 to 100"),
        ("fighters --at ship --range 1 --count 7", "at most 6 fighters"),
        ("beam1 --at ship --range 1 --level -1", "0 or more"),
        ("beam1 --at ship --range 1 --level 3", "up to level 2"),
        ("beam1 --at fighters --range 1 --level 6", "from 0 to 5"),
        ("beam1 --at salvo --range 1 --level 1", "Only ships and fighters"),
    ],
)
def test_a_bad_value_is_refused_with_the_reason(line, reason):
    result = odds(line)
    assert result.exit_code == 1
    assert reason in result.output
