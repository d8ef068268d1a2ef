"""Times the map against its targets: python benchmarks/maps.py"""

import math
import random
import statistics
import time

from bot.core.pictures import Scene, Token, Track
from bot.drawing import draw

RUNS = 30
TARGETS = ((12, "30 ms"), (80, "120 ms, under 200 KB"))


def battle(units: int, seed: int) -> Scene:
    """Two fleets closing, half of them ships with wakes. Most fighter groups are stacked on a ship."""
    dice = random.Random(seed)
    ships, groups, tracks = [], [], []
    for index in range(units // 2):
        side = index % 2
        x, y = dice.uniform(10, 40) + 26 * side, dice.uniform(10, 36 + units / 4)
        heading = 90 + 180 * side + 30 * dice.randint(-2, 2)
        start = x - 8 * math.sin(math.radians(heading)), y - 8 * math.cos(math.radians(heading))
        ships.append(Token(label=f"{'BR'[side]}{index // 2 + 1}", at=(x, y), side=side, kind="ship", heading=heading))
        tracks.append(Track(points=[start, (x, y)], side=side, style="wake"))
    for index in range(units - len(ships)):
        side, host = index % 2, dice.choice(ships)
        at = host.at if index % 3 else (host.at[0] + dice.uniform(-6, 6), host.at[1] + dice.uniform(-6, 6))
        label = f"{'BR'[side]}F{index // 2 + 1}×{dice.randint(1, 6)}"
        groups.append(Token(label=label, at=at, side=side, kind="squadron"))
        if host.side != side:
            tracks.append(Track(points=[at, host.at], side=side, style="attack"))
    return Scene(title="Turn 3", sides=["Blue", "Red"], tokens=ships + groups, tracks=tracks, table=(96, 72), alt="")


def main() -> None:
    draw(battle(2, seed=0))  # loads the font
    for units, target in TARGETS:
        times, sizes = [], []
        for seed in range(RUNS):
            scene = battle(units, seed)
            start = time.perf_counter()
            sizes.append(len(draw(scene)) / 1000)
            times.append((time.perf_counter() - start) * 1000)
        print(
            f"{units} units: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, "
            f"largest {max(sizes):.0f} KB, over {RUNS} maps (target: {target})"
        )


if __name__ == "__main__":
    main()
