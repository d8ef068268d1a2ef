"""The longest time for which the event loop, and so every other game, is kept waiting by work on a large game."""

import asyncio
import time
from collections import defaultdict
from functools import partial

from games import GAMES
from processes import PeakMemory, cpu_seconds
from rows import heading, row
from simulated_server import simulated_server

TICK = 0.001
TURNS = 4


async def longest_stall(action):
    """The longest stall during an action, in seconds: by the clock, and in the CPU time of the bot's own process."""
    task, longest = asyncio.create_task(action()), (0, 0)
    while not task.done():
        clock, cpu = time.perf_counter(), time.process_time()
        await asyncio.sleep(TICK)
        longest = tuple(
            map(max, longest, (time.perf_counter() - clock - TICK, time.process_time() - cpu), strict=False)
        )
    await task
    return longest


async def measure(game):
    player, channel = game.players[0], game.channel
    actions = {
        "the panel and its preview": partial(player.slash, channel, "turn"),
        "autocomplete": partial(player.autocomplete, channel, "plan", "text", ""),
        "the map": partial(player.slash, channel, "map"),
        "the log": partial(player.slash, channel, "log"),
    }
    stalls = defaultdict(list)
    while (match := await game.match()).awaited and match.status.turn <= TURNS:
        # A game that asks many times a turn is looked at only the first few times.
        if match.wait.count <= 3:
            for name, action in actions.items():
                stalls[name].append(await longest_stall(action))
        stalls["closing a wait, and its report"].append(await longest_stall(game.ready))
    stalls["the export"].append(await longest_stall(partial(player.slash, channel, "game export")))
    for name, seen in stalls.items():
        clock, cpu = (max(each) * 1000 for each in zip(*seen, strict=True))
        row(name, clock, " ms", 50, f"{cpu:.0f} ms of CPU; the worst of {len(seen)}")


async def main():
    async with simulated_server() as server:
        for title, setup in GAMES.items():
            heading(f"Longest stall of the event loop: {title}, {setup.named(setup.large)}")
            cpu, own_cpu = cpu_seconds(), time.process_time()
            with PeakMemory() as peak:
                await measure(await server.begin(setup.generate(setup.large)))
            beside = f"{time.process_time() - own_cpu:.1f} s of it in the bot's own"
            row("CPU, in all processes", cpu_seconds() - cpu, " s", beside=beside)
            peak.report()


if __name__ == "__main__":
    asyncio.run(main())
