"""An ordinary order, while another server runs the largest games allowed: python benchmarks/isolation.py [SECONDS]

The other server's players never stop: they open panels, send hundreds of lines, close waits, and ask for exports and
reports. As the timing starts, the deadlines of sixteen more of its games fall due together.
"""

import asyncio
import logging
import sqlite3
import sys
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from processes import PeakMemory, cpu_seconds
from rows import heading, row
from simulated_server import Server, simulated_server
from traffic import Webhooks, copy_games, dispatch, send_at_rate

from bot.referee.scenarios import read_bundled
from bot.referee.workers.pool import WORKERS
from bot.storage.timers import DEADLINE

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.fuzz.largest import LARGEST

RATE = 10  # ordinary orders a second, each with its preview
DEADLINES = 16
COMMANDS = [("turn", ""), ("plan", "all hold;" * 600), ("map", ""), ("game export", ""), ("log", "")]


def many_dice():
    """Few units, but 1,600 guns a side, all in range."""
    text = 'game = "fullthrust"\nname = "Many dice"\n'
    text += '[designs.wall]\nmass = 400\nhull = 1000\nthrust = 2\nsystems = ["3 fcs", "40 beam1", "screen2"]\n'
    for side, x in (("Blue", 0), ("Red", 8)):
        text += f'[[sides]]\nname = "{side}"\n'
        for index in range(40):
            text += f'[[sides.ships]]\ntag = "{side[0]}{index + 1}"\ndesign = "wall"\n'
            text += f"at = [{x}, {2 * index}]\ncourse = 12\n"
    return text


async def keep_busy(server, game, done):
    """Send one command after another, each once the last has been answered in full. `done` lists them."""

    async def send(player, command, line=""):
        before = asyncio.all_tasks()
        dispatch(server, game.channel.id, command, line, player)
        await asyncio.wait(asyncio.all_tasks() - before)
        done.append(command)

    while True:
        for command, line in COMMANDS:
            await send(game.players[0], command, line)
        for player in game.players:
            await send(player, "ready")
        await send(game.players[0], "game report")


def bring_deadlines_forward(server, channels):
    with closing(sqlite3.connect(server.path)) as sql, sql:
        query = "UPDATE timers SET due = 1 WHERE user = ? AND game = (SELECT id FROM games WHERE channel = ?)"
        sql.executemany(query, [(DEADLINE, channel) for channel in channels])
    with server.env.time_context():
        server.env.bot.referee.on_timer(1)


def deadlines_run(server):
    with closing(sqlite3.connect(server.path)) as sql:
        return sql.execute("SELECT count(*) FROM actions WHERE what = 'deadline'").fetchone()[0]


def summary(times):
    return f"median {median(times):.1f} ms, slowest {max(times):.0f} ms"


async def main(seconds=30):
    heading(f"An ordinary order, {RATE} a second for {seconds} s, beside the largest games allowed")
    async with simulated_server() as other:
        large = [await other.begin(text.encode(), "express") for text in (*LARGEST.values(), many_dice())]
        overdue = [other.guild.create_text_channel("battle").id for _ in range(DEADLINES)]
        original = (await large[0].match()).id
        copy_games(other.path, [(original, channel) for channel in overdue])
        server = Server(other.env, other.path)
        game = await server.begin(read_bundled("carrier-strike"))
        Webhooks(server)
        lines = cycle(["B2 P1+1", "B2 S1"])
        orders = [(game.channel.id, "orders", line) for line in islice(lines, RATE * seconds)]
        await send_at_rate(server, orders[-1:], RATE, to_the_end=True)
        with PeakMemory():  # so that its own work falls on both alike
            idle = await send_at_rate(server, orders, RATE)
        done, clock, cpu = [], time.perf_counter(), cpu_seconds()
        with PeakMemory() as peak:
            bring_deadlines_forward(other, overdue)
            players = [asyncio.create_task(keep_busy(other, each, done)) for each in large]
            busy = await send_at_rate(server, orders, RATE)
        cores = (cpu_seconds() - cpu) / (time.perf_counter() - clock)
        idle_p99, busy_p99 = (quantiles(times, n=100)[-1] for times in (idle, busy))
        row("p99 on an idle bot", idle_p99, " ms", beside=summary(idle))
        row("p99 beside the largest games", busy_p99, " ms", beside=summary(busy))
        row("  against idle", busy_p99 / idle_p99, "x", 5)
        row("cores in use, by all processes", cores, "")
        peak.report()
        row("the other server's commands done", len(done), "", beside=f"and {deadlines_run(other)} deadlines")
        assert not any(task.done() for task in players), "the other server stopped playing"
        for task in players:
            task.cancel()
        logging.disable()  # the work in hand is cut short, and would say so
        WORKERS.stop()
        await server.env.bot.finish(grace=10)


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
