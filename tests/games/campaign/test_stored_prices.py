"""A stored game keeps the prices that it began with."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.games.campaign.state import CampaignState
from tests.games.campaign.front import GAME, Front, fleet


@pytest.mark.rule("5H.13")
def test_a_game_that_began_at_two_ep_a_fighter_still_pays_two():
    front = Front(K=[fleet(501, "3xD7", 0)])
    stored = front.state.model_dump(mode="json")
    assert stored["table"]["options"]["heavy_fighter_cost"] == 3  # the price is stored even when it is the default
    stored["table"]["options"]["heavy_fighter_cost"] = 2
    front.state = CampaignState.model_validate(stored)
    assert front.close("KH1 buy 5")["K"].ep == 100 - 5 * 2


@pytest.mark.rule("5H.13")
def test_the_war_kept_from_format_1_has_its_price_of_two_ep_in_the_database_and_the_backup():
    kept = Path(__file__).parents[2] / "releases" / "format-1"
    with closing(sqlite3.connect(f"file:{kept / 'games.sqlite'}?immutable=1", uri=True)) as database:
        snapshots = [json.loads(text) for (text,) in database.execute("SELECT state FROM games")]
    snapshots.append(json.loads(gzip.decompress((kept / "border-war.backup.gz").read_bytes()).splitlines()[0])["state"])
    stored = [each for each in snapshots if "reactions" in each]
    for state in stored:
        GAME.upgrades[1](state)
    wars = [CampaignState.model_validate(each) for each in stored]
    assert [war.table.options.heavy_fighter_cost for war in wars] == [2, 2]
