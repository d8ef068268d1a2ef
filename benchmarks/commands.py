"""Time from an interaction to its text answer, beside a bare discord.py command on the same simulated Discord.

A side's view keeps what has been worked out from it, so each is timed both with all of that in hand and with none.
"""

import asyncio
from functools import partial

from games import GAMES
from rows import heading, row
from simulated_server import simulated_server


async def uncached(game, action):
    """Act with the views' caches empty, as for a player's first action in a wait."""
    (await game.match()).view_caches.clear()
    await action()


async def measure(server, scenario, samples):
    game = await server.begin(scenario)
    player, channel = game.players[0], game.channel
    for sample in samples:
        line = await game.reach(sample)
        typed = line[: line.index(" ") + 2]
        order = game.sender(sample.command, line)
        keystroke = partial(player.autocomplete, channel, sample.command, "text", typed)
        actions = {
            sample.name: (order, 8),
            "  with nothing worked out yet": (partial(uncached, game, order), 8),
            "  a keystroke of its autocomplete": (keystroke, 3),
            "  the first keystroke": (partial(uncached, game, keystroke), 3),
            "  its panel": (partial(player.slash, channel, "turn"), None),
        }
        base, *times = await server.stopwatch.medians_ms(
            partial(player.slash, channel, "bare"), *(action for action, _ in actions.values()), runs=7
        )
        for (name, (_, target)), took in zip(actions.items(), times, strict=True):
            row(name, took / base, "x", target, f"{took:.1f} ms; a bare command {base:.2f} ms")


async def main():
    async with simulated_server() as server:
        for title, setup in GAMES.items():
            for name, scenario in setup.scenarios.items():
                heading(f"Commands, median: {title}, {name}")
                await measure(server, scenario, setup.samples)


if __name__ == "__main__":
    asyncio.run(main())
