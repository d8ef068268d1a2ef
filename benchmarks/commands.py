"""Time from an interaction to its text answer, beside a bare discord.py command on the same simulated Discord."""

import asyncio
from functools import partial

import discord
from games import GAMES
from rows import heading, row
from table import server


async def bare(interaction: discord.Interaction):
    await interaction.response.send_message("Done.", ephemeral=True)


async def measure(here, scenario, probes):
    table = await here.begin(scenario)
    player, channel = table.players[0], table.channel
    for probe in probes:
        line = await table.reach(probe)
        typed = line[: line.index(" ") + 2]
        acts = {
            probe.name: (table.sender(probe.command, line), 8),
            "  its autocomplete": (partial(player.autocomplete, channel, probe.command, "text", typed), 3),
            "  its panel": (partial(player.slash, channel, "turn"), None),
        }
        base, *times = await here.watch.medians_ms(
            partial(player.slash, channel, "bare"), *(act for act, _ in acts.values())
        )
        for (name, (_, target)), took in zip(acts.items(), times, strict=True):
            row(name, took / base, "x", target, f"{took:.1f} ms; a bare command {base:.2f} ms")


async def main():
    async with server() as here:
        here.env.bot.tree.command()(bare)
        await here.env.bot.tree.sync()
        for title, subject in GAMES.items():
            for name, scenario in subject.scenarios.items():
                heading(f"Commands, median: {title}, {name}")
                await measure(here, scenario, subject.probes)


if __name__ == "__main__":
    asyncio.run(main())
