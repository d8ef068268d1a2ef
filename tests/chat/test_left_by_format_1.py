"""Backups, queued pings and dice secrets, as the release that wrote format 1 left them."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage import outbox
from bot.storage.database import open_database
from tests.chat.records import back_up
from tests.chat.scenarios import BROADSIDES

GAMES = Path(__file__).parents[1] / "releases" / "format-1" / "games.sqlite"


async def test_a_queued_ping_holds_its_clock(tmp_path):
    path = shutil.copy(GAMES, tmp_path / "games.db")
    ping = {"text": "**Turn 1.** Waiting for <@2> (Red). Due <t:1000:R> (<t:1000:f>).", "pings": [2]}
    with closing(sqlite3.connect(path)) as sql, sql:
        game, channel, hours = sql.execute("SELECT id, channel, json_extract(desk, '$.hours') FROM games").fetchone()
        sql.execute("INSERT OR REPLACE INTO timers VALUES (?, 0, 1000)", (game,))
        sql.execute("INSERT INTO outbox (game, channel, post) VALUES (?, ?, ?)", (game, channel, json.dumps(ping)))
    async with open_database(path) as database:
        assert await outbox.time_allowed(database, channel) == hours * 3600


async def test_a_backup_with_no_lineage_gets_the_gms_later_acts(server):
    await server.begin(BROADSIDES)
    name, data = await back_up(server)
    first, *rest = gzip.decompress(data).splitlines()
    game = json.loads(first)
    del game["info"]["lineage"]
    await server.gm.slash("gm peek")
    await server.gm.confirm("gm end")
    await server.gm.slash("gm restore", file=(name, gzip.compress(b"\n".join([json.dumps(game).encode(), *rest]))))
    kinds = [event["kind"] for event in (await server.export())["events"]]
    assert (kinds.count("Peeked"), kinds.count("BackedUp")) == (1, 1)


async def test_a_later_turns_secret_that_outlived_a_rewind_is_never_used(server):
    await server.begin(BROADSIDES, pace="express")
    seen = "5" * 32
    with closing(sqlite3.connect(server.path)) as sql, sql:
        sql.execute("INSERT INTO secrets SELECT id, 2, ?, 0 FROM games", (seen,))
    await server.restart()
    await server.play_until("Turn 2")
    assert [each["secret"] for each in (await server.export())["dice"] if each["turn"] == 2] == [seen, None]
