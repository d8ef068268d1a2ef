"""An outage belongs to a shard, and only its servers' deadlines wait for it."""

from contextlib import AsyncExitStack

from bot.referee.service import Referee
from bot.sandbox import sandbox
from bot.storage import timers
from bot.storage.database import open_database
from tests.chat.harness import Server
from tests.chat.scenarios import BROADSIDES
from tests.referee.started import start


async def test_a_shard_that_is_away_stops_only_its_own_clocks(tmp_path):
    async with AsyncExitStack() as stack:
        env = await stack.enter_async_context(sandbox(tmp_path / "games.db", shards=2))
        near = Server(env, tmp_path / "games.db", stack)
        far = near.neighbour(shard=1)
        for server in (near, far):
            await server.begin(BROADSIDES)
        await env.bot.get_shard(1).disconnect()
        await near.wait(hours=30)
        assert ("step 4A" in near.board().content, "step 1A" in far.board().content) == (True, True)
        with env.time_context():
            await env.bot.get_shard(1).connect()
        await env.settle()
        await far.wait(hours=23.5)
        assert "step 1A" in far.board().content
        await far.wait(hours=1)
        assert "step 4A" in far.board().content


async def test_each_outage_is_made_good_when_the_number_of_shards_changes(tmp_path):
    async with open_database(tmp_path / "games.db") as database:
        for shard in (0, 1):
            await start(Referee(database, lambda: 0), channel=shard, guild=shard << 22)
        for now, shards in ((0, [True, True]), (50, [True, False]), (300, [True, False, False])):
            await timers.beat(database, now, 100, shards)
        assert await database.rows("SELECT due - 24 * 3600 FROM timers WHERE NOT user ORDER BY game") == [
            (250,),
            (300,),
        ]
