"""The real bot on a simulated Discord, for the demo and the tests."""

import os
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import discord
import simcord

from bot.chat.client import SYNCED, Airboss
from bot.chat.commands.game import USUAL_SIDES, USUAL_TURNS
from bot.core.errors import Refusal
from bot.referee import scenarios
from bot.referee.scenarios import OWN_FLEETS, menu_of_scenarios
from bot.storage import games, settings
from bot.storage.database import open_database


@asynccontextmanager
async def sandbox(database_path: Path | str, shards: int = 1) -> AsyncIterator[simcord.Env]:
    """Run the bot on a new simulated Discord, which has no guild yet."""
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


async def serve_demo(scenario: bytes | None, port: int | None, *, solo: bool, open_browser: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with sandbox(Path(folder) / "demo.db") as env:
            channel, viewers = await set_up_demo(env, scenario, solo=solo)
            try:
                async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
                    print(f"The demo is at {preview.url}", flush=True)
                    print(_instructions(), flush=True)
                    if open_browser:
                        webbrowser.open(preview.url)
                    await preview.wait_closed()
            except simcord.SetupError as error:
                if not isinstance(cause := error.__cause__, OSError):
                    raise
                reason = os.strerror(cause.errno or 0).lower()
                raise Refusal(f"Port {port} cannot be used: {reason}. Pick another, or leave --port out.") from None


async def set_up_demo(
    env: simcord.Env, scenario: bytes | None, *, solo: bool
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Start a game or, with no scenario, open a lobby that awaits its fleets. The GM is the last member returned."""
    sides = scenarios.open_match(scenario, 0, 0, 0)[0].status.sides if scenario is not None else None
    guild = env.create_guild("Airboss demo")
    topic = (
        "Press Take my turn, or type / for the commands." if sides else "Each player: /fleet add. Then, as GM: Start."
    )
    channel = guild.create_text_channel("battle", topic=topic)
    gm_role = guild.create_role("GMs", permissions=discord.Permissions(manage_threads=True))
    gm = guild.add_member(env.create_user("GM"), roles=[gm_role])
    await gm.slash(channel, "game new", **({"file": ("scenario.toml", scenario)} if sides else {}))
    seated = sides or scenarios.open_for_fleets(USUAL_SIDES, None, USUAL_TURNS, 0, 0, 0).status.sides
    players = []
    human_sides = seated[:1] if solo else seated
    for side in human_sides:
        players.append(guild.add_member(env.create_user(f"{side} player")))
        await players[-1].slash(channel, "game join", side=side)
    if solo:
        await gm.slash(channel, "game computer")
    if sides:
        await gm.slash(channel, "game start")
    return channel, [*players, gm]


def _instructions() -> str:
    return "\n".join(
        [
            "Change player, or become the GM, with the menu at the top of the page. Ctrl+C stops it.",
            "For another game, give one of these after `demo`. Add --solo to play against the computer.",
            *(f"  {game}: {', '.join(names)}" for game, names in menu_of_scenarios().items()),
            f"  Your own ships: {OWN_FLEETS}",
        ]
    )
