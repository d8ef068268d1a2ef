"""Time from an interaction to its answer, beside a bare discord.py command on the same simulated Discord."""

import asyncio
import time
from statistics import median

import discord
from table import game

RUNS = 30


def armada(ships):
    lines = ['game = "fullthrust"\nname = "Armada"\n[designs.carrier]\nmass = 90\nhull = 24\nthrust = 4']
    lines += ['systems = ["2 fcs", "3 pds", "screen", "2 beam2", "beam3", "hangar"]\nfighters = ["standard"]']
    for side, x, course in (("Blue", 0, 3), ("Red", 50, 9)):
        lines += [f'[[sides]]\nname = "{side}"\nships = [']
        for n in range(ships):
            at = [x + n % 4 * 3, n // 4 * 4]
            lines += [
                f'{{ tag = "{side[0]}{n + 1}", design = "carrier", at = {at}, course = {course}, velocity = 8 }},'
            ]
        lines += ["]"]
    return ("armada.toml", "\n".join(lines).encode())


class Stopwatch(list):
    """Stands in for simcord's request log, since a call's return includes a sleep and any picture."""

    def append(self, request):
        if request.path.endswith("/callback"):
            self.answered = time.perf_counter()

    async def median_ms(self, act):
        times = []
        for run in range(RUNS):
            started = time.perf_counter()
            await act(run)
            times.append(self.answered - started)
        return median(times) * 1000


async def measure(name, **scenario):
    async with game("standard", **scenario) as (env, channel, (blue, red)):

        @env.bot.tree.command()
        async def bare(interaction: discord.Interaction):
            await interaction.response.send_message("Done.", ephemeral=True)

        await env.bot.tree.sync()
        watch = env.backend.http_requests = Stopwatch()
        base = await watch.median_ms(lambda _: blue.slash(channel, "bare"))
        print(f"{name}: a bare command takes {base:.1f} ms")

        async def row(what, act, target=None):
            took = await watch.median_ms(act)
            print(f"  {what:24}{took:6.1f} ms {took / base:5.1f}x" + (f"  (target {target}x)" if target else ""))

        await row("a move", lambda run: blue.slash(channel, "orders", text=f"B2 P1+{run % 3}"), 8)
        await row("its autocomplete", lambda _: blue.autocomplete(channel, "orders", "text", "B2 P"), 3)
        await row("the panel", lambda _: blue.slash(channel, "turn"))
        while "activations" not in (await blue.slash(channel, "turn")).response.content.lower():
            for player in (blue, red):
                await player.slash(channel, "ready")
        line = (await blue.autocomplete(channel, "activate", "text", ""))[0]["value"]
        await row("a battle plan's line", lambda _: blue.slash(channel, "activate", text=line), 8)
        await row("its autocomplete", lambda _: blue.autocomplete(channel, "activate", "text", line[:3]), 3)


async def main():
    await measure("carrier-strike", scenario="carrier-strike")
    await measure("40 ships and 40 groups a side", file=armada(40))


asyncio.run(main())
