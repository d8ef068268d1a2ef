"""A simulated server with a game under way, for the benchmarks that go through Discord."""

import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import discord

from bot.sandbox import sandbox


@asynccontextmanager
async def game(pace, **scenario):
    """Yields the simcord environment, the channel, and the two players."""
    with tempfile.TemporaryDirectory() as folder:
        async with sandbox(Path(folder) / "games.db") as env:
            guild = env.create_guild()
            channel = guild.create_text_channel("battle")
            role = guild.create_role("GMs", permissions=discord.Permissions(manage_threads=True))
            gm = guild.add_member(env.create_user("gm"), roles=[role])
            players = [guild.add_member(env.create_user(side)) for side in ("Blue", "Red")]
            await gm.slash(channel, "game new", pace=pace, **scenario)
            for player in players:
                await player.slash(channel, "game join")
            await gm.slash(channel, "game start")
            yield env, channel, players
