"""Waits, taps and channel posts a turn, played through Discord by accepting every draft."""

import asyncio
from collections import Counter
from io import BytesIO
from statistics import mean
from unittest.mock import AsyncMock, patch

from games import GAMES
from PIL import Image
from rows import heading, row
from simulated_server import simulated_server

from bot.referee.pictures import Drawing
from bot.referee.scenarios import read_bundled

PLAYED = {"live": 1, "standard": 2, "express": 2}  # games; a live one is long, and has no target
TARGETS = {  # by scenario and pace: waits, taps and posts
    ("carrier-strike", "standard"): (3, 6, 4),
    ("carrier-strike", "express"): (1, 6, 4),
}
BESIDE = {"carrier-strike": "; FTJava 2, without alternation; the literal sequence 34"}


def posts(channel):
    """The channel's posts, without the board and the report of the whole game, which belong to no turn."""
    public = (message for message in channel.history() if not message.flags.ephemeral and not message.pinned)
    return [message for message in public if not message.content.startswith("## Report")]


async def play(server, scenario, pace):
    waits, taps, posted = Counter(), Counter(), Counter()
    for number in range(PLAYED[pace]):
        game = await server.begin(read_bundled(scenario), pace)
        seen = posts(game.channel)
        while (match := await game.match()).awaited:
            turn, ping = (number, match.status.turn), seen[-1]
            for player in game.players:
                if player.mention in ping.content:
                    panel = await player.click(ping, label="Take my turn")
                    await player.click(panel.response, label="Ready")
                    taps[turn, player.id] += 2
            before, seen = len(seen), posts(game.channel)
            waits[turn] += 1
            posted[turn] += len(seen) - before
    return {"waits": waits, "one player's taps": taps, "channel posts": posted}


async def main():
    for title, setup in GAMES.items():
        heading(f"The most in a turn: {title}, {setup.small}")
        for pace in PLAYED:
            async with simulated_server() as server:
                counted = await play(server, setup.small, pace)
            targets = TARGETS.get((setup.small, pace), [None] * len(counted))
            for (name, counts), target in zip(counted.items(), targets, strict=True):
                beside = BESIDE.get(setup.small, "") if name == "waits" else ""
                row(f"{pace}: {name}", max(counts.values()), "", target, f"mean {mean(counts.values()):.1f}{beside}")


if __name__ == "__main__":
    blank = BytesIO()
    Image.new("1", (1, 1)).save(blank, "PNG")
    drawing = AsyncMock(return_value=Drawing("map.png", blank.getvalue(), "A map"))
    with patch("bot.referee.pictures.drawing", drawing):  # drawing would be most of the time taken
        asyncio.run(main())
