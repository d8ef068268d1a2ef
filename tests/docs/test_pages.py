"""The docs, checked against the product."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from discord import app_commands

from bot.chat.commands import COMMANDS
from bot.games import GAMES
from bot.referee import scenarios
from bot.referee.drafting import lines
from bot.referee.offline import OfflineGame
from tests.games.fullthrust.play.scenarios import SCENARIOS

DOCS = Path(__file__).parents[2] / "docs"
GAME = GAMES["fullthrust"]


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def block(name, language):
    return re.search(rf"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_command_reference_matches_the_command_tree():
    leaves = [leaf for top in COMMANDS for leaf in (top.commands if isinstance(top, app_commands.Group) else [top])]
    real = {
        " ".join([f"/{leaf.qualified_name}", *(f"{option.name}:" for option in leaf.parameters)]) for leaf in leaves
    }
    assert set(re.findall(r"^\| `(/[^`]*)` \|", page("commands.md"), re.MULTILINE)) == real


def test_the_doctrine_table_matches_the_game():
    for topic in GAME.topics:
        answers = ", ".join(f"`{answer}`" for answer in topic.answers)
        assert re.search(rf"\| `{topic.name}` \| .* \| {answers} \|", page("playing.md"))


def orders():
    """Each line, with a scenario that has what it speaks of."""
    carrier_strike = scenarios.read_bundled("carrier-strike")
    sections = re.split(r"## Special systems|## Optional rules", page("orders.md"))
    battles = carrier_strike, SCENARIOS["every-system"], SCENARIOS["every-option"]
    for section, scenario in zip(sections, battles, strict=True):
        for text in re.findall(r"`((?:B[FSMP]?\d|break if) [^`]*)`", section):
            yield pytest.param(text, scenario, id=text)
    yield from (pytest.param(text, carrier_strike, id=text) for text in block("playing.md", "orders").splitlines())


@pytest.mark.parametrize(("text", "scenario"), list(orders()))
def test_every_order_line_in_the_docs_can_be_read(text, scenario):
    match, _ = scenarios.open_match(scenario, 0, 0, 0)
    [(_, line)] = lines.split(text, GAME.stages)
    assert GAME.read(match.view(), line).unit == ("" if line.startswith("break") else line.split()[0])


def test_the_sample_fleet_is_read():
    _, record = GAME.fleets.check(block("fleets.md", "toml").encode(), [])
    assert [(ship["name"], ship["mass_used"]) for ship in record["ships"]] == [("Vesper", 60), *[("lancer", 60)] * 2]


def test_the_sample_scenario_plays_and_the_dice_checker_catches_a_changed_face(tmp_path):
    game = OfflineGame(block("scenarios.md", "toml").encode(), 1, {}, {})
    assert game.notes == []
    list(game.play())
    record = game.export()

    def check():
        (tmp_path / "game.json").write_text(json.dumps(record))
        return subprocess.run(
            [sys.executable, "-c", block("dice.md", "python"), tmp_path / "game.json"], capture_output=True
        )

    assert check().returncode == 0
    record["rolls"][-1]["faces"][0] = record["rolls"][-1]["faces"][0] % 6 + 1
    assert check().returncode == 1
