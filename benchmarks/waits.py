"""Waits, taps and channel posts a turn in carrier-strike, played through Discord by accepting every draft."""

import asyncio
import re
from collections import Counter
from statistics import mean

from table import game

GAMES = 5


def posts(channel):
    return [message for message in channel.history() if not message.flags.ephemeral and not message.pinned]


async def play(pace):
    waits, taps, posted = Counter(), Counter(), Counter()
    for number in range(GAMES):
        async with game(pace, scenario="carrier-strike") as (_, channel, players):
            seen = posts(channel)
            while found := re.search(r"Turn (\d+) of", channel.pinned_messages()[0].content):
                turn, ping = (number, found[1]), seen[-1]
                for player in players:
                    if player.mention in ping.content:
                        panel = await player.click(ping, label="Take my turn")
                        await player.click(panel.response, label="Ready")
                        taps[turn, player.id] += 2
                before, seen = len(seen), posts(channel)
                waits[turn] += 1
                posted[turn] += len(seen) - before
    return [f"{mean(counts.values()):.1f} ({max(counts.values())})" for counts in (waits, taps, posted)]


async def main():
    print(f"Mean a turn (most), over {GAMES} games. Targets: 3 waits at standard and 1 at express, 6 taps, 4 posts.")
    print(f"{'pace':10}{'waits':>12}{'taps':>12}{'posts':>12}")
    for pace in ("live", "standard", "express"):
        print(f"{pace:10}" + "".join(f"{figure:>12}" for figure in await play(pace)))


asyncio.run(main())
