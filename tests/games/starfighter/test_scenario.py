import json
import re

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.core.errors import BadFile
from bot.core.viewers import PUBLIC
from bot.referee.offline import OfflineGame
from bot.referee.scenarios import open_match, read_bundled
from tests.docs.pages import page
from tests.games.starfighter.dogfight import GAME

PATROL = read_bundled("patrol").decode().replace("\r\n", "\n")
PAGE = page("starfighter.md")


def opened(old="", new=""):
    return open_match(PATROL.replace(old, new).encode(), 0, 0, 0)[0].state


@pytest.mark.rule("SF-14")
def test_a_fighter_has_hull_3_two_cannon_and_engine_2():
    assert {(craft.hull, craft.cannon, craft.engine) for craft in opened().flying()} == {(3, 2, 2)}


@pytest.mark.rule("SF-5", "SF-14")
@pytest.mark.parametrize(
    ("old", "new", "stars"),
    [
        ("", "", ["B1", "R1"]),
        ('"B2"', '"B2", star = true', ["B2", "R1"]),
        ('"B2"', '"B2", star = false', ["B1", "R1"]),
        ('"R1"', '"R1", star = false', ["B1"]),
        ('name = "Patrol"', 'name = "Patrol"\noptions = { solo = true }', ["B1"]),
    ],
)
def test_who_is_a_star(old, new, stars):
    assert [craft.tag for craft in opened(old, new).flying() if craft.star] == stars


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("[7, 5]", "[17, 5]", "B1 starts off the board, which runs from 1,1 to 16,24"),
        ('"B2"', '"b1"', "the tag B1 is used 2 times"),
        ('"Red"', '"blue"', "the side BLUE is used 2 times"),
        ('"N"', '"E"', "sides.1.craft.1.facing"),
        ('"B2"', '"B2", canon = 1', "sides.1.craft.2.canon`: there is no such key"),
        ('"B2"', '"B2", hull = 0', "sides.1.craft.2.hull"),
        ('"S"', '"S", cannon = 0', "Red has no craft with cannon"),
        ("at = [7, 5], ", "", "sides.1.craft.1.at`: this is missing"),
    ],
)
def test_a_bad_file_is_explained(old, new, why):
    with pytest.raises(BadFile, match=why):
        opened(old, new)


def test_the_command_line_checks_a_scenario(tmp_path):
    (tmp_path / "mission.toml").write_text(PATROL.replace('"S"', '" sw"'))
    result = CliRunner().invoke(app, ["check", str(tmp_path / "mission.toml"), "--json"])
    assert [unit["facing"] for unit in json.loads(result.stdout)["units"]] == ["N", "N", "SW", "SW"]


@pytest.mark.parametrize("line", re.findall(r"`(?:/plan text:)?([BR]\d [^`]*)`", PAGE))
def test_every_order_line_in_the_docs_can_be_read(line):
    view = GAME.view(opened(), PUBLIC)
    assert all(GAME.orders.read(view, each).unit == each.split()[0] for each in line.split("; "))


def test_the_doctrine_table_matches_the_game():
    assert all(f"| `{topic.name}` | `{answer}` |" in PAGE for topic in GAME.topics for answer in topic.answers)


def test_the_sample_scenario_plays():
    game = OfflineGame(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1].encode(), 1, {}, {})
    list(game.play())
    assert game.match.status.over
