"""The campaign's pages, checked against the game."""

import re
import tomllib

import pytest

from bot.games.campaign.scenario import Scenario
from bot.referee.drafting import lines
from bot.referee.offline import OfflineGame
from bot.referee.scenarios import open_match, read_bundled
from tests.docs.pages import block, page
from tests.games.campaign.front import GAME

SAMPLE, FIGURES = re.findall(r"(?s)```toml\n(.*?)```", page("campaign-files.md"))


@pytest.mark.parametrize("text", re.findall(r"`(K[HP]?\d? [^`]*)`", page("campaign.md") + GAME.guide))
def test_every_order_line_can_be_read(text):
    match, _ = open_match(read_bundled("border-war"), 0, 0, 0)
    [(_, line)] = lines.split(text, GAME.stages)
    order = GAME.orders.read(match.public_view(), line)
    assert (order.unit, GAME.orders.read(match.public_view(), str(order))) == (line.split()[0], order)


def test_the_sample_turn_is_carried_out():
    game = OfflineGame(read_bundled("border-war"), 1, {}, {1: block("campaign.md", "orders")})
    game.play_turn()
    kinds = {entry["kind"] for entry in game.export()["events"]}
    assert {"Built", "Assigned", "Bought", "Moved"} <= kinds
    assert "LineDropped" not in kinds


def test_the_doctrine_table_matches_the_game():
    rows = re.findall(r"(?m)^\| `(\w+)` \| .* \| (.*) \|$", page("campaign.md").partition("## Doctrine")[2])
    assert rows == [(topic.name, ", ".join(f"`{answer}`" for answer in topic.answers)) for topic in GAME.topics]


def test_the_sample_scenario_plays_to_the_end():
    game = OfflineGame(SAMPLE.encode(), 1, {}, {})
    assert game.notes == []
    assert list(game.play()) and game.match.status.over


def test_the_figures_shown_are_the_defaults_and_all_of_them():
    sample, figures = tomllib.loads(SAMPLE), tomllib.loads(FIGURES)
    default = Scenario.model_validate(sample)
    assert Scenario.model_validate(sample | figures).model_dump() == default.model_dump()
    for name, shown in figures.items():
        assert set(shown) == set(getattr(default, name).model_dump(exclude_none=True))
