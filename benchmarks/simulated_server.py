"""A simulated server with games under way, for the benchmarks that go through Discord."""

import gc
import tempfile
import time
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from unittest.mock import patch

import discord
import simcord

from bot.core.dice import seeded_secret
from bot.sandbox import sandbox


async def no_picture(_interaction, _reply):
    return []


class Stopwatch(list):
    """Notes when each interaction is answered, in place of simcord's request log.

    Timing the call itself would not do, since its return includes a sleep and any picture.
    """

    def __init__(self):
        self.answered = {}  # by interaction

    def append(self, request):
        if request.path.endswith("/callback"):
            self.answered[int(request.path.split("/")[2])] = time.perf_counter()

    async def medians_ms(self, *actions, runs=11):
        """Each action's median time. They take turns, so that a change in load falls on all alike."""
        times = [[] for _ in actions]
        with patch("bot.chat.replies.answering.picture_files", no_picture):  # it follows the answer, and is not timed
            for _ in range(runs):
                for action, its_times in zip(actions, times, strict=True):
                    # The first call finds the processor's caches cold, which would flatter a ratio to it.
                    await action()
                    started = time.perf_counter()
                    await action()
                    its_times.append(self.answered.popitem()[1] - started)
        return [median(each) * 1000 for each in times]


@dataclass
class ChannelGame:
    """One channel's game."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    players: list[simcord.MemberActor]

    async def match(self):
        return await self.env.bot.referee.match(self.channel.id)

    async def ready(self):
        """Close the wait, with every draft as it stands."""
        awaited = {seat.user for seat in (await self.match()).awaited}
        assert awaited, "the game is over"
        for player in self.players:
            if player.id in awaited:
                await player.slash(self.channel, "ready")

    async def reach(self, sample):
        """Play on until the first player can send the sample order's line, and return it."""
        player = self.players[0]
        while True:
            match = await self.match()
            stages = [stage.name for stage in match.asked_about(match.seats_of(player.id)[0])]
            due = match.status.turn >= sample.turn and sample.stage in stages
            if due and (offers := await player.autocomplete(self.channel, sample.command, "text", sample.line)):
                lines = [
                    offer["value"]
                    for offer in offers
                    if sample.stage in match.game.orders.read(match.full_view(), offer["value"]).stages
                ]
                if lines and sample.words:
                    unit = next(
                        line
                        for line in lines
                        if match.game.orders.read(match.full_view(), line).stages[0] == sample.stage
                    ).split()[0]
                    typed = f"{unit} {sample.words}"
                    lines = [
                        offer["value"]
                        for offer in await player.autocomplete(self.channel, sample.command, "text", typed)
                    ]
                if lines:
                    return lines[0]
            await self.ready()

    async def send(self, command, line):
        reply = (await self.players[0].slash(self.channel, command, text=line)).response
        assert "✏️" in reply.content, reply.content

    def sender(self, command, line):
        """An action that sends and withdraws a line by turns, since one sent twice would find its work done."""
        lines = cycle([f"{line.split()[0]} clear", line])
        return lambda: self.send(command, next(lines))


class Server:
    def __init__(self, env, path):
        self.env, self.path, self.guild = env, path, env.create_guild()
        self.stopwatch = env.backend.http_requests = Stopwatch()
        env.backend.transcript = deque(maxlen=1)
        role = self.guild.create_role("GMs", permissions=discord.Permissions(manage_threads=True))
        self.gm = self.guild.add_member(env.create_user("gm"), roles=[role])
        self.players = [self.guild.add_member(env.create_user(name)) for name in ("first", "second", "third")]

    async def begin(self, scenario, pace="standard"):
        channel = self.guild.create_text_channel("battle")
        await self.gm.slash(channel, "game new", pace=pace, file=("scenario.toml", scenario))
        players = self.players[: len((await self.env.bot.referee.match(channel.id)).status.sides)]
        for player in players:
            await player.slash(channel, "game join")
        await self.gm.slash(channel, "game start")
        return ChannelGame(self.env, channel, players)


async def bare(interaction: discord.Interaction):
    await interaction.response.send_message("Done.", ephemeral=True)


@asynccontextmanager
async def simulated_server():
    """Run a simulated server. The dice are seeded, so that every run times the same positions."""
    gc.freeze()  # as `airboss run` does
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.db"
        async with sandbox(path) as env:
            env.settle_timeout = 300  # the largest games are slow
            env.bot.referee.draw_secret = partial(seeded_secret, 0)
            env.bot.tree.command()(bare)
            await env.bot.tree.sync()
            yield Server(env, path)
