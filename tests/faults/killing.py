"""Plays every bundled scenario at once while the bot is killed, then again on a bot that is left alone.

The second bot is given the first one's dice secrets, and each command that the first acknowledged or committed, once.
Whatever the kills lost, repeated or rolled again shows as a difference between the two.
"""

import asyncio
import itertools
import re
from collections import Counter, defaultdict
from random import Random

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

    async def play(self, scenario):
        sides = scenarios.open_match(scenarios.read_bundled(scenario), 0, 0, 0)[0].status.sides
        while True:
            place = next(self._channels)
            await self.send(place, GM, "game new", scenario=scenario)
            for player, side in enumerate(sides, GM + 1):
                await self.send(place, player, "game join", side=side)
            await self.send(place, GM, "game start")
            for readies, player in enumerate(itertools.cycle(range(GM + 1, GM + 1 + len(sides))), 1):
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
    for _ in progress(range(kills)):
        if random.random() < 0.1:  # while it is starting
            await host.launch()
            await asyncio.sleep(random.uniform(0, 0.1))
        else:
            await host.start()
            enough = len(stub.requests) + random.randint(1, longest_life)
            await stub.until(lambda enough=enough: len(stub.requests) >= enough)
            await asyncio.sleep(random.choice([0, random.uniform(0, 0.05)]))
        assert host.process.is_alive(), host.log
        await host.kill()
        await stub.until(lambda: not stub.sockets)
    players.playing = False
    await host.start()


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
            tasks.create_task(_kill_often(host, players, kills, longest_life, progress))
            for name in names:
                tasks.create_task(players.play(name))
        await host.sent_all()
    assert " ERROR " not in host.log, host.log
    assert host.rows("PRAGMA integrity_check") == [("ok",)]
    assert host.rows("PRAGMA foreign_key_check") == []
    places = sorted(players.sent)
    killed = _record(host, places)
    committed = {interaction for _, interaction, _ in killed["actions"]}
    acknowledged = set(stub.answers)

    async with Stub.serving() as stub, Host.of(stub, folder / "spared.db") as host:
        await host.start(secrets=[secret for _, _, secret, _ in killed["secrets"]])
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
    return tally
