"""The real bot on a simulated Discord, for the demo and the tests."""

import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import discord
import simcord

from bot.chat.client import SYNCED, Airboss
from bot.referee import scenarios
from bot.storage import games, settings
from bot.storage.database import open_database


@asynccontextmanager
async def sandbox(database_path: Path | str, shards: int = 1) -> AsyncIterator[simcord.Env]:
    """Yields with the bot running, and no guild yet."""
    async with open_database(database_path) as database:
        # Each simulated Discord is a new one: it has no commands, and its ids start again.
        await settings.put(database, SYNCED, "")
        await games.forget_interactions(database)
        # simcord.run must be left by the task that entered it, which a pytest fixture cannot promise.
        env = simcord.Env(Airboss(database), shard_count=shards, settle_timeout=30)
        env.backend.bot_user.name = "Airboss"
        await env.start()
        try:
            yield env
        finally:
            await env.shutdown()
        env.raise_errors()


async def serve_demo(scenario: str, port: int | None, *, open_browser: bool) -> None:
    sides = scenarios.open_match(scenarios.read_bundled(scenario), 0, 0, 0)[0].standing.sides
    with tempfile.TemporaryDirectory() as folder:
        async with sandbox(Path(folder) / "demo.db") as env:
            guild = env.create_guild("Airboss demo")
            channel = guild.create_text_channel("battle", topic="Press Take my turn, or type / for the commands.")
            umpires = guild.create_role("GMs", permissions=discord.Permissions(manage_threads=True))
            gm = guild.add_member(env.create_user("GM"), roles=[umpires])
            players = [guild.add_member(env.create_user(f"{side} player")) for side in sides]
            await gm.slash(channel, "game new", scenario=scenario)
            for side, player in zip(sides, players, strict=True):
                await player.slash(channel, "game join", side=side)
            await gm.slash(channel, "game start")
            async with env.preview(channel, viewers=[*players, gm], layout="channel", port=port) as preview:
                print(f"The demo is at {preview.url}", flush=True)
                print("Change player with the menu at the top of the page. Ctrl+C stops it.", flush=True)
                if open_browser:
                    webbrowser.open(preview.url)
                await preview.wait_closed()
