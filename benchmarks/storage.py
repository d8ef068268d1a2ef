"""The room that a finished game takes in the database: the pages that it adds to the file, indexes included."""

import asyncio
import itertools
import re
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from unittest.mock import patch

from games import GAMES
from rows import heading, row

from bot.referee import scenarios
from bot.referee.committing import Request
from bot.referee.play import player_actions
from bot.referee.seating import lobby, seats
from bot.referee.service import Referee
from bot.storage.database import open_database

TURNS = 10
TARGET = 150  # KB
SNOWFLAKE = 1_400_000_000_000_000_000  # ids are as long as Discord's
GUILD, GM = SNOWFLAKE, SNOWFLAKE + 1
ids = itertools.count(SNOWFLAKE + 100)


async def play(referee, scenario):
    """Two people accept every draft at standard pace, until the game is won or its turns run out."""
    channel = next(ids)

    async def act(what, user, action):
        return (await referee.act(Request(channel, what, user, next(ids)), action))[0]

    scenario = b"turns = %d\n" % TURNS + re.sub(rb"(?m)^turns = .*", b"", scenario)
    match, _ = scenarios.open_match(scenario, GUILD, channel, GM)
    await referee.open(Request(channel, "game new", GM), match)
    for user, side in enumerate(match.status.sides, GM + 1):
        await act("game join", user, partial(seats.join, user=user, side=side))
    match = await act("game start", GM, partial(lobby.start, gm=GM))
    while match.awaited:
        user = match.awaited[0].user
        match = await act("ready", user, partial(player_actions.ready, user=user))
        await referee.database.rows("DELETE FROM outbox")  # as sending the posts does
    return match


async def kilobytes_by_table(database):
    """Pages that are free are left out, since the next game uses them."""
    pages = await database.rows("SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_schema USING (name) GROUP BY 1")
    return Counter({table: size / 1000 for table, size in pages})


async def measure(referee, name, scenario):
    before = await kilobytes_by_table(referee.database)
    match = await play(referee, scenario)
    added = await kilobytes_by_table(referee.database) - before
    tables = ", ".join(f"{table} {size:.0f}" for table, size in added.most_common())
    row(f"{name}, {match.status.turn} turns", added.total(), " KB", TARGET, tables)


async def main():
    heading("A finished game in the database, and its tables")
    secrets = (f"{number:032x}" for number in itertools.count())
    with tempfile.TemporaryDirectory() as folder, patch("secrets.token_hex", lambda _=None: next(secrets)):
        async with open_database(Path(folder) / "games.db") as database:
            referee, large = Referee(database, lambda: 1.8e9), GAMES["Full Thrust"]
            # Not measured, since it has the use of each table's first page for nothing.
            await play(referee, scenarios.read_bundled(large.small))
            for setup in GAMES.values():
                await measure(referee, setup.small, scenarios.read_bundled(setup.small))
            await measure(referee, large.named(20), large.generate(20))


if __name__ == "__main__":
    asyncio.run(main())
