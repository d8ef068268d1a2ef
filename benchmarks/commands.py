"""Time from an interaction to its text answer, beside a bare discord.py command on the same simulated Discord.

An order is timed after the player has opened their panel, and also with nothing worked out, as when the game's caches
have been dropped. Neither finds any work left over from the last time that it was sent.
"""

import asyncio
from functools import partial
from itertools import cycle

from games import GAMES
from rows import heading, row
from simulated_server import simulated_server

BUNDLED_ORDER, LARGE_ORDER, KEYSTROKE = 6, 15, 3  # the targets, as ratios to a bare command


def after(steps, action):
    """The stopwatch calls what it times twice, and times the second call. The first is given to these steps."""

    async def prepare():
        for step in steps:
            await step()

    calls = cycle([prepare, action])
    return lambda: next(calls)()


async def drop_caches(game):
    (await game.match()).view_caches.clear()


async def measure(server, scenario, samples, order_target):
    game = await server.begin(scenario)
    player, channel = game.players[0], game.channel
    drop, open_panel = partial(drop_caches, game), partial(player.slash, channel, "turn")
    for sample in samples:
        line = await game.reach(sample)
        unit, _, words = line.partition(" ")
        order = partial(game.send, sample.command, line)
        withdraw = partial(game.send, sample.command, f"{unit} clear")
        keystroke = partial(player.autocomplete, channel, sample.command, "text", f"{unit} {words[0]}")
        actions = {
            sample.name: (after([withdraw, drop, open_panel], order), order_target),
            "  with nothing worked out yet": (after([withdraw, drop], order), order_target),
            "  a keystroke of its autocomplete": (keystroke, KEYSTROKE),
            "  the first keystroke": (after([drop, open_panel], keystroke), KEYSTROKE),
            "  the same, with nothing worked out yet": (after([drop], keystroke), KEYSTROKE),
            "  its panel": (after([drop], open_panel), None),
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
                await measure(server, scenario, setup.samples, BUNDLED_ORDER if name == setup.small else LARGE_ORDER)


if __name__ == "__main__":
    asyncio.run(main())
