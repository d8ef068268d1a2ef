"""The docs, checked against the product."""

import json
import re
import subprocess
import sys

from bot.games import GAMES
from bot.referee.offline import OfflineGame
from tests.docs.pages import block, page

GAME = GAMES["fullthrust"]


def test_the_doctrine_table_matches_the_game():
    for topic in GAME.topics:
        answers = ", ".join(f"`{answer}`" for answer in topic.answers)
        assert re.search(rf"\| `{topic.name}` \| .* \| {answers} \|", page("players-guide.md"))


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
