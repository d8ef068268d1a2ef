"""Keeps this format's database and backups for later releases to open: python -m tests.releases.keep

Run it once for each new format. What an earlier run kept is never changed.
"""

import asyncio
import gzip
import json
import sqlite3
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path

from bot.core.stored import FORMAT
from bot.sandbox import sandbox
from tests.chat.harness import Server

GAMES = {  # each scenario's sides, the turn to stop in, a line to seal then, and a standing order
    "carrier-strike": (("Blue", "Red"), 3, "B1 +1", ("target", "nearest")),
    "patrol": (("Blue", "Red"), 2, "B1 throttle low", ("flying", "tail")),
    "border-war": (("Klingon", "Kzinti"), 3, "K build none", ("retreat", "weaker")),
}


async def _play(server, scenario, sides, turn, line, doctrine):
    """Stops in mid-turn, with one sealed line."""
    server.channel = server.guild.create_text_channel(scenario)
    await server.open(scenario, "standard")
    for player, side in zip((server.blue, server.red), sides, strict=True):
        await player.slash("game join", side=side)
    await server.gm.slash("game computer")
    await server.gm.slash("game start")
    await server.play_until(f"Turn {turn} of")
    await server.blue.slash("doctrine", topic=doctrine[0], answer=doctrine[1])
    assert f"✏️ `{line}`" in (said := await server.blue.say("orders", text=line)), said
    backup = await (await server.gm.slash("gm backup")).attachments[0].read()
    people = {"gm": server.gm.id, "player": server.blue.id}
    kept = {"channel": server.channel.id, "side": sides[0], "line": line, "doctrine": doctrine, **people}
    return backup, kept | {"export": await server.export()}


async def main():
    folder, contents = Path(__file__).with_name(f"format-{FORMAT}"), {}
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "games.db"
        async with AsyncExitStack() as stack:
            server = Server(await stack.enter_async_context(sandbox(path)), path, stack)
            for scenario, details in GAMES.items():
                backup, contents[scenario] = await _play(server, scenario, *details)
                (folder / f"{scenario}.backup.gz").write_bytes(backup)
        with closing(sqlite3.connect(path)) as database:
            database.execute("VACUUM INTO ?", [str(folder / "games.sqlite")])
    (folder / "contents.json.gz").write_bytes(gzip.compress(json.dumps(contents).encode()))


if __name__ == "__main__":
    asyncio.run(main())
