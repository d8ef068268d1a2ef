"""10,000 stored games at 100 actions a second, one in twenty closing a wait: python benchmarks/load.py [RATE]

Every action falls on a different game, so none is found in memory. The bot would draw a preview for each, so this
script drops four in five, as newer orders from the same players would. The simulated Discord runs in the bot's process,
and counts against its time and memory. `Webhooks` spares it the checking of answers, which costs more than making them.
"""

import asyncio
import itertools
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from statistics import median, quantiles
from unittest.mock import patch

from games import GAMES
from processes import PeakMemory, cpu_seconds
from rows import heading, row
from simulated_server import simulated_server
from traffic import Webhooks, copy_games, send_at_rate

from bot.chat.replies import answering
from bot.referee.scenarios import read_bundled

STORED = 10_000
SECONDS = 10
CLOSING = 20  # one action in so many closes a wait
PREVIEWED = 5  # one order in so many has its preview drawn
START_UP = """
import asyncio, os, sys
from bot.sandbox import sandbox
async def main():
    async with sandbox(sys.argv[1]):
        os._exit(0)
asyncio.run(main())
"""


async def originals(server):
    """Yield a game at each sample order, waiting for its first player alone: its id, command and line."""
    for setup in GAMES.values():
        for sample in setup.samples:
            game = await server.begin(read_bundled(setup.small))
            line = await game.reach(sample)
            for player in game.players[1:]:
                await player.slash(game.channel, "ready")
            yield (await game.match()).id, sample.command, line


def some_previews():
    """A patch under which only every few replies have their picture."""
    real, numbers = answering.picture_files, itertools.count()

    async def picture_files(interaction, reply):
        return await real(interaction, reply) if reply.picture and next(numbers) % PREVIEWED == 0 else []

    return patch.object(answering, "picture_files", picture_files)


def start_up(path):
    """Seconds to start the bot. It runs on a copy, since the database is in use."""
    copy = path.with_name("copy.db")
    with closing(sqlite3.connect(path)) as sql, closing(sqlite3.connect(copy)) as other:
        sql.backup(other)
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", START_UP, copy], check=True, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


async def main(rate=100):
    heading(f"{STORED:,} stored games, {rate} actions a second for {SECONDS} s")
    async with simulated_server() as server:
        chance = random.Random(0)
        games = chance.choices([game async for game in originals(server)], k=STORED)
        channels = [server.guild.create_text_channel("battle").id for _ in games]
        copy_games(server.path, [(game[0], channel) for game, channel in zip(games, channels, strict=True)])
        first, *chosen = chance.sample(range(STORED), 1 + rate * SECONDS)
        actions = []
        for number, index in enumerate(chosen):
            _, command, line = games[index]
            if number % CLOSING == 0:
                command, line = "ready", ""
            actions.append((channels[index], command, line))
        await server.env.settle()
        webhooks = Webhooks(server)
        await send_at_rate(server, [(channels[first], *games[first][1:])], rate, to_the_end=True)
        cpu = time.process_time()
        await send_at_rate(server, [(channels[first], "bare", "")] * rate, rate)
        bare_ms = (time.process_time() - cpu) / rate * 1000
        clock, own_cpu, cpu = time.perf_counter(), time.process_time(), cpu_seconds()
        with PeakMemory() as peak, some_previews():
            times = await send_at_rate(server, actions, rate, to_the_end=True)
        clock, own_cpu, cpu = time.perf_counter() - clock, time.process_time() - own_cpu, cpu_seconds() - cpu
        beside = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms, {webhooks.deferred} deferred"
        row("p99 to answer (Discord allows 3 s)", quantiles(times, n=100)[-1], " ms", 250, beside)
        row("CPU an action, in all processes", cpu / len(times) * 1000, " ms", beside=f"all done in {clock:.0f} s")
        row("  in the bot's own", own_cpu / len(times) * 1000, " ms", beside="which uses one core at a time")
        row("  a bare command, sent the same way", bare_ms, " ms", beside="this script, simcord and discord.py")
        row("previews drawn", webhooks.pictures - 1, "", beside=f"one order in {PREVIEWED}")
        peak.report()
        with closing(sqlite3.connect(server.path)) as sql:
            [(done,)] = sql.execute(
                "SELECT count(*) FROM actions WHERE interaction IS NOT NULL AND game > ?", (max(games)[0],)
            )
        assert done == 1 + len(actions), f"only {done - 1} of {len(actions)} actions were committed"
        row("start-up", await asyncio.to_thread(start_up, server.path), " s", 2, "from a new process, simcord included")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
