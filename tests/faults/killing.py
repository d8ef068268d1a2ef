"""Plays bundled scenarios at once while the bot and its workers are killed, then again on a bot that is left alone.

The second bot is given the first one's dice secrets, and each command that the first acknowledged or committed, once.
Whatever the kills lost, repeated or rolled again shows as a difference between the two.
"""

import asyncio
import itertools
import re
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import psutil

from bot.referee import scenarios
from bot.storage.compressing import decompress
from tests.faults.host import Host
from tests.faults.stub import AUTOCOMPLETE, Stub

GM = 1
TABLES = {
    "games": "info, state FROM games",
    "actions": "interaction, what FROM actions JOIN games ON game_id WHERE interaction",
    "events": "wait, undone, turn, batch FROM events JOIN games ON game_id",
    "rolls": "wait, undone, batch FROM rolls JOIN games ON game_id",
    "frames": "wait, undone, batch FROM frames JOIN games ON game_id",
    "secrets": "turn, secret, revealed FROM secrets JOIN games ON game_id",
}


class Players:
    def __init__(self, stub, random):
        self.stub, self.random = stub, random
        self.sent = defaultdict(list)  # by channel
        self.playing = True
        self._channels = itertools.count(100)

    async def send(self, place, player, command, **options):
        """With no answer, either the player types it again or the gateway delivers it again."""
        interaction = None
        while True:
            await self.stub.until(lambda: self.stub.sockets)
            if interaction is None or self.random.random() < 0.5:
                interaction = self.stub.interaction(place, player, command, **options)
                if "kind" not in options:
                    self.sent[place].append(interaction)
            if answer := await self.stub.deliver(interaction):
                return answer

    async def play(self, scenario, *, solo=False):
        """With `solo`, the computer plays every side but the first."""
        sides = scenarios.open_match(scenarios.read_bundled(scenario), 0, 0, 0)[0].status.sides
        people = sides[:1] if solo else sides
        while True:
            place = next(self._channels)
            await self.send(place, GM, "game new", scenario=scenario)
            for player, side in enumerate(people, GM + 1):
                await self.send(place, player, "game join", side=side)
            if solo:
                await self.send(place, GM, "game computer")
            await self.send(place, GM, "game start")
            for readies, player in enumerate(itertools.cycle(range(GM + 1, GM + 1 + len(people))), 1):
                await self._write(place, player)
                over = "is over" in (await self.send(place, player, "ready"))["content"]
                if not self.playing and readies >= 2 * len(sides):
                    return
                if over:
                    break

    async def _write(self, place, player):
        for command in ("orders", "declare", "activate"):
            if choices := (await self.send(place, player, command, kind=AUTOCOMPLETE, text=""))["choices"]:
                await self.send(place, player, command, text=self.random.choice(choices)["value"])
                return


async def _kill_often(host, players, kills, longest_life, progress):
    stub, random = host.stub, players.random
    workers_killed = 0
    for _ in progress(range(kills)):
        if random.random() < 0.1:  # while it is starting
            await host.launch(real_workers=True)
            await asyncio.sleep(random.uniform(0, 0.1))
        else:
            await host.start(real_workers=True)
            await _until_requests(stub, random.randint(1, longest_life // 2))
            workers_killed += await _kill_a_worker(host, random)
            await _until_requests(stub, random.randint(1, longest_life // 2))
            await asyncio.sleep(random.choice([0, random.uniform(0, 0.05)]))
        assert host.process.is_alive(), host.log
        workers = host.workers()
        await host.kill()
        await _until_gone(workers)
        await stub.until(lambda: not stub.sockets)
    players.playing = False
    await host.start(real_workers=True)
    return workers_killed


async def _until_requests(stub, more):
    enough = len(stub.requests) + more
    await stub.until(lambda: len(stub.requests) >= enough)


async def _kill_a_worker(host, random):
    """Kill one that is at work, if any is. Returns how many were killed."""
    with suppress(psutil.NoSuchProcess):
        workers = host.workers()
        if workers := [each for each in workers if each.status() == psutil.STATUS_RUNNING] or workers:
            random.choice(workers).kill()
            return 1
    return 0


async def _until_gone(workers):
    """Workers end with the bot."""
    async with asyncio.timeout(60):
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                while worker.status() != psutil.STATUS_ZOMBIE:  # noqa: ASYNC110 (it is another process)
                    await asyncio.sleep(0.01)


def _record(host, places):
    """All that the database and the channels hold, but for times."""
    record = {}
    for table, query in TABLES.items():
        query = query.replace("game_id", f"games.id = {table}.game")
        rows = host.rows(f"SELECT channel, {query} ORDER BY channel, {table}.rowid")
        record[table] = [tuple(decompress(cell) if isinstance(cell, bytes) else cell for cell in row) for row in rows]
    record["rolls"] = [(*marks, roll) for *marks, batch in record["rolls"] for roll in batch.split("\n")]
    for name, read in (("posts", host.stub.posts), ("boards", host.stub.boards)):
        record[name] = [(place, re.sub(r" Due <t:.*?\)\.", "", text)) for place in places for text in read(place)]
    return record


async def survive(folder, kills, names, longest_life=120, progress=iter):
    """`longest_life` is in requests to Discord. Returns a tally of what was played."""
    async with Stub.serving() as stub, Host.of(stub, folder / "killed.db") as host:
        players = Players(stub, Random())
        async with asyncio.TaskGroup() as tasks:
            killer = tasks.create_task(_kill_often(host, players, kills, longest_life, progress))
            for name in names:
                tasks.create_task(players.play(name))
            tasks.create_task(players.play(next(iter(names)), solo=True))
        await host.sent_all()
    assert " ERROR " not in host.log, host.log
    assert host.rows("PRAGMA integrity_check") == [("ok",)]
    assert host.rows("PRAGMA foreign_key_check") == []
    places = sorted(players.sent)
    killed = _record(host, places)
    committed = {interaction for _, interaction, _ in killed["actions"]}
    acknowledged = set(stub.answers)

    async with Stub.serving() as stub, Host.of(stub, folder / "spared.db") as host:
        secrets = defaultdict(dict)
        for place, turn, secret, _ in killed["secrets"]:
            secrets[place][turn] = secret
        await host.start(secrets=secrets)
        for place in places:
            for interaction in players.sent[place]:
                if int(interaction["id"]) in acknowledged | committed:
                    await stub.deliver(interaction)
        await host.sent_all()
    for name, rows in _record(host, places).items():
        for spared, survived in itertools.zip_longest(rows, killed[name]):
            assert survived == spared, f"The {name} differ:\n{survived}\n{spared}"
    sent = {int(interaction["id"]) for place in places for interaction in players.sent[place]}
    tally = Counter({name: len(killed[name]) for name in ("games", "actions", "rolls", "posts")})
    tally["commands acknowledged"], tally["commands cut off"] = len(sent & acknowledged), len(sent - acknowledged)
    tally["of those, committed"] = len(committed - acknowledged)
    tally["workers killed"] = killer.result()
    return tally
