"""10,000 stored games at 100 actions a second, one in twenty closing a wait: python benchmarks/load.py [RATE]

Every action falls on a different game, so none is found in memory. The simulated Discord runs in the bot's process,
and counts against its time and memory. `Webhooks` spares it the checking of answers, which costs more than making them.
"""

import asyncio
import json
import random
import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from statistics import median, quantiles

from games import GAMES
from rows import heading, row
from simcord.interactions import base_payload
from simulated_server import simulated_server

from bot.referee.scenarios import read_bundled

STORED = 10_000
SECONDS = 10
CLOSING = 20  # one action in so many closes a wait
DEFERRAL = 5  # the type of an answer that only asks for more time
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


def copy_games(path, copies):
    """Copy games, with their rows from every table. `copies` has each original's id and a channel for its copy."""
    with closing(sqlite3.connect(path)) as sql, sql:

        def copier(table, key, **changes):
            changes = {"id": "NULL", "interaction": "NULL", "board": "NULL", "channel": ":channel"} | changes
            columns = [
                changes.get(column[1], f'"{column[1]}"') for column in sql.execute(f"PRAGMA table_info({table})")
            ]
            return f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {table} WHERE {key} = :original"

        owned = "SELECT name FROM sqlite_master, pragma_foreign_key_list(name) WHERE \"table\" = 'games'"
        tables = [table for (table,) in sql.execute(owned)]
        for table in tables:
            sql.execute(f"CREATE INDEX copying_{table} ON {table} (game)")
        game, rest = copier("games", "id"), [copier(table, "game", game=":copy") for table in tables]
        for original, channel in copies:
            values = {"original": original, "channel": channel}
            values["copy"] = sql.execute(game, values).lastrowid
            for statement in rest:
                sql.execute(statement, values)
        for table in tables:
            sql.execute(f"DROP INDEX copying_{table}")


def dispatch(server, channel, command, line):
    """Hand an interaction straight to discord.py. simcord would wait for it to finish, and track its every callback."""
    backend = server.env.backend
    options = [{"name": "text", "type": 3, "value": line}] if line else []
    data = {"id": backend.find_command(command, None)["id"], "name": command, "type": 1, "options": options}
    record, payload = base_payload(
        backend, type=2, channel_id=channel, guild_id=server.guild.id, user_id=server.players[0].id, data=data
    )
    with server.env.time_context():
        server.env.bot._connection.parse_interaction_create(payload)
    return record.id


async def send_at_rate(server, actions, rate):
    """Send the actions at this rate, and return the ms to each answer.

    Each is timed from when it was due, so a busy loop cannot hide its delay by sending late.
    """
    start, due, others = time.perf_counter(), {}, asyncio.all_tasks()
    for number, action in enumerate(actions):
        at = start + number / rate
        if at > time.perf_counter():
            await asyncio.sleep(at - time.perf_counter())
        due[dispatch(server, *action)] = at
    while work := asyncio.all_tasks() - others:
        await asyncio.wait(work)
    return [(server.stopwatch.answered[interaction] - at) * 1000 for interaction, at in due.items()]


class Webhooks:
    """simcord answers the first request of each kind, and the rest are encoded and given the same answer."""

    def __init__(self, server):
        self.stopwatch, self.pictures, self.deferred, self._answers = server.stopwatch, 0, 0, {}
        adapter = server.env._webhook_adapter
        self._request, adapter.request = adapter.request, self.request

    async def request(self, route, *arguments, **options):
        if route.path not in self._answers:
            self._answers[route.path] = await self._request(route, *arguments, **options)
        elif route.path.endswith("/callback"):
            self.stopwatch.answered[route.webhook_id] = time.perf_counter()
            self.deferred += options["payload"]["type"] == DEFERRAL
        json.dumps(options.get("payload"))
        self.pictures += bool(options.get("files"))
        return self._answers[route.path]


def start_up(path):
    """Seconds to start the bot. It runs on a copy, since the database is in use."""
    copy = path.with_name("copy.db")
    with closing(sqlite3.connect(path)) as sql, closing(sqlite3.connect(copy)) as other:
        sql.backup(other)
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", START_UP, copy], check=True)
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
        await send_at_rate(server, [(channels[first], *games[first][1:])], rate)
        cpu = time.process_time()
        await send_at_rate(server, [(channels[first], "bare", "")] * rate, rate)
        bare_ms = (time.process_time() - cpu) / rate * 1000
        clock, cpu = time.perf_counter(), time.process_time()
        times = await send_at_rate(server, actions, rate)
        clock, cpu = time.perf_counter() - clock, time.process_time() - cpu
        beside = f"median {median(times):.0f} ms, slowest {max(times):.0f} ms, {webhooks.deferred} deferred"
        row("p99 to acknowledge (Discord allows 3 s)", quantiles(times, n=100)[-1], " ms", 250, beside)
        row("CPU an action", cpu / len(times) * 1000, " ms", beside=f"all done in {clock:.0f} s")
        row("  a bare command, sent the same way", bare_ms, " ms", beside="this script, simcord and discord.py")
        row("actions a second that this CPU allows", len(times) / cpu, "", beside="Python uses one core at a time")
        row("previews drawn", webhooks.pictures - 1, "", beside="a busy bot leaves the rest out")
        kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024 if sys.platform == "darwin" else 1)
        row("peak memory", kilobytes / 1024, " MB", 300)
        with closing(sqlite3.connect(server.path)) as sql:
            [(done,)] = sql.execute(
                "SELECT count(*) FROM actions WHERE interaction IS NOT NULL AND game > ?", (max(games)[0],)
            )
        assert done == 1 + len(actions), f"only {done - 1} of {len(actions)} actions were committed"
        row("start-up", await asyncio.to_thread(start_up, server.path), " s", 2, "from a new process, simcord included")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
