"""Time from an interaction to its text answer, beside a bare discord.py command on the same simulated Discord.

A side's view keeps what has been worked out from it, so each is timed both with all of that in hand and with none.
"""

import asyncio
from functools import partial

from games import GAMES
from rows import heading, row
from table import server


async def afresh(table, act):
    """As for a player's first action in a wait."""
    (await table.match()).outlooks.clear()
    await act()


async def measure(here, scenario, probes):
    table = await here.begin(scenario)
    player, channel = table.players[0], table.channel
    for probe in probes:
        line = await table.reach(probe)
        typed = line[: line.index(" ") + 2]
        order = table.sender(probe.command, line)
        keystroke = partial(player.autocomplete, channel, probe.command, "text", typed)
        acts = {
            probe.name: (order, 8),
            "  with nothing worked out yet": (partial(afresh, table, order), 8),
            "  a keystroke of its autocomplete": (keystroke, 3),
            "  the first keystroke": (partial(afresh, table, keystroke), 3),
            "  its panel": (partial(player.slash, channel, "turn"), None),
        }
        base, *times = await here.watch.medians_ms(
            partial(player.slash, channel, "bare"), *(act for act, _ in acts.values()), runs=7
        )
        for (name, (_, target)), took in zip(acts.items(), times, strict=True):
            row(name, took / base, "x", target, f"{took:.1f} ms; a bare command {base:.2f} ms")


async def main():
    async with server() as here:
        for title, subject in GAMES.items():
            for name, scenario in subject.scenarios.items():
                heading(f"Commands, median: {title}, {name}")
                await measure(here, scenario, subject.probes)


if __name__ == "__main__":
    asyncio.run(main())
