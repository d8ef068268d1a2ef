"""The longest time for which the event loop, and so every other game, is kept waiting by work on a large game."""

import asyncio
import time
from collections import defaultdict
from functools import partial

from games import GAMES
from rows import heading, row
from table import server

TICK = 0.001
TURNS = 4


async def longest_stall(act):
    """In seconds: by the clock, and in CPU time, which leaves out what other programs took."""
    task, longest = asyncio.create_task(act()), (0, 0)
    while not task.done():
        clock, cpu = time.perf_counter(), time.process_time()
        await asyncio.sleep(TICK)
        longest = tuple(map(max, longest, (time.perf_counter() - clock - TICK, time.process_time() - cpu)))
    await task
    return longest


async def measure(table):
    player, channel = table.players[0], table.channel
    acts = {
        "the panel and its preview": partial(player.slash, channel, "turn"),
        "autocomplete": partial(player.autocomplete, channel, "plan", "text", ""),
        "the map": partial(player.slash, channel, "map"),
        "the log": partial(player.slash, channel, "log"),
        "closing a wait, and its report": table.ready,
    }
    stalls = defaultdict(list)
    while (match := await table.match()).awaited and match.standing.turn <= TURNS:
        # A game that asks many times a turn is looked at only the first few times.
        for name, act in list(acts.items())[0 if match.desk.papers.waits <= 3 else -1 :]:
            stalls[name].append(await longest_stall(act))
    stalls["the export"].append(await longest_stall(partial(player.slash, channel, "game export")))
    for name, seen in stalls.items():
        clock, cpu = (max(each) * 1000 for each in zip(*seen, strict=True))
        row(name, clock, " ms", 50, f"{cpu:.0f} ms of CPU; the worst of {len(seen)}")


async def main():
    async with server() as here:
        for title, subject in GAMES.items():
            heading(f"Longest stall of the event loop: {title}, {subject.named(subject.large)}")
            await measure(await here.begin(subject.generate(subject.large)))


if __name__ == "__main__":
    asyncio.run(main())
