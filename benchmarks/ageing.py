"""An action in turn 101, beside the same action in turn 1 of a game in the next channel."""

import asyncio
from functools import partial

from games import GAMES
from rows import heading, row
from table import server

from bot.referee import turns
from bot.referee.service import Request

OLD = 101  # odd, since in a campaign the sides take turns


async def age(table, idle):
    """Straight through the referee, which spares a preview for each line."""
    referee = table.env.bot.referee
    while (match := await table.match()).standing.turn < OLD:
        assert match.awaited, "the game ended early"
        for seat in match.awaited:
            request = Request(table.channel.id, "benchmark", seat.user)
            await referee.act(request, partial(turns.send, user=seat.user, text=idle, command=None))
        await table.ready()


async def main():
    heading(f"Turn {OLD} against turn 1, median")
    async with server() as here:
        for title, subject in GAMES.items():
            tables = young, old = [await here.begin(subject.vigil, "express") for _ in range(2)]
            await age(old, subject.idle)
            probe, player = subject.probes[0], here.players[0]
            line = await young.reach(probe)
            for name, acts in (
                (probe.name, [table.sender(probe.command, line) for table in tables]),
                ("the panel", [partial(player.slash, table.channel, "turn") for table in tables]),
            ):
                first, last = await here.watch.medians_ms(*acts, runs=21)
                row(f"{title}: {name}", last / first, "x", 1.2, f"{last:.1f} ms; in turn 1, {first:.1f} ms")


if __name__ == "__main__":
    asyncio.run(main())
