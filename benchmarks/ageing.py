"""Times an action in turn 101, beside the same action in turn 1 of a game in the next channel."""

import asyncio
from functools import partial

from games import GAMES
from rows import heading, row
from simulated_server import simulated_server

from bot.referee.committing import Request
from bot.referee.play import player_actions

OLD = 101  # odd, since in a campaign the sides take turns


async def age(game, idle):
    """Play on to the old turn. Lines go straight to the referee, which spares a preview for each."""
    referee = game.env.bot.referee
    while (match := await game.match()).status.turn < OLD:
        assert match.awaited, "the game ended early"
        for seat in match.awaited:
            request = Request(game.channel.id, "benchmark", seat.user)
            await referee.act(request, partial(player_actions.send, user=seat.user, text=idle, command=None))
        await game.ready()


async def main():
    heading(f"Turn {OLD} against turn 1, median")
    async with simulated_server() as server:
        for title, setup in GAMES.items():
            games = young, old = [await server.begin(setup.long_scenario, "express") for _ in range(2)]
            await age(old, setup.idle)
            sample, player = setup.samples[0], server.players[0]
            line = await young.reach(sample)
            for name, actions in (
                (sample.name, [game.sender(sample.command, line) for game in games]),
                ("the panel", [partial(player.slash, game.channel, "turn") for game in games]),
            ):
                first, last = await server.stopwatch.medians_ms(*actions, runs=21)
                row(f"{title}: {name}", last / first, "x", 1.2, f"{last:.1f} ms; in turn 1, {first:.1f} ms")


if __name__ == "__main__":
    asyncio.run(main())
