"""Times the drawing of maps, previews and sheets, from picture to PNG, in CPU time."""

import math
import random
import time
from statistics import median

from games import GAMES
from rows import heading, row

from bot.core import headless
from bot.core.pictures import BattleMap, Token, Track
from bot.drawing import draw
from bot.referee.offline import OfflineGame

RUNS = 30
TURNS = 4
FTMAP = "ftmap: 64 ms for its own example (quoted, not run)"
TARGETS = ((12, 14, None, FTMAP), (80, 45, 200, ""), (160, None, None, ""))  # units, ms, KB


def battle(units: int, seed: int) -> BattleMap:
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
    return BattleMap(
        title="Turn 3", sides=["Blue", "Red"], tokens=ships + groups, tracks=tracks, table=(96, 72), alt=""
    )


def pictures(scenario: bytes) -> dict[str, list]:
    """What the first turns show: the public map, and the first side's previews and sheets for two of its units."""
    game = OfflineGame(scenario, 0, {}, {})
    match, display = game.match, game.match.game.display
    side = match.status.sides[0]
    shown = {"map": [], "preview": [], "sheet": []}
    for _ in game.play(TURNS):
        shown["map"].append(display.map(match.public_view()))
        if match.status.over:
            break
        view = match.view({side})
        tags = [unit.tag for unit in display.units(view) if unit.side == side]
        orders = [order for order in headless.stage_orders(match.game, match.state, {}) if order.unit in tags]
        for tag in tags[:2]:
            shown["preview"].append(display.scene(view, orders, tag))
            if sheet := display.describe(view, tag)[1]:
                shown["sheet"].append(sheet)
    return shown


def measure(name, scenes, most_ms=None, most_kb=None, beside="") -> None:
    times, sizes = [], []
    for scene in scenes:
        start = time.process_time()
        sizes.append(len(draw(scene)) / 1000)
        times.append((time.process_time() - start) * 1000)
    slowest = f"slowest {max(times):.0f} ms"
    row(name, median(times), " ms", most_ms, f"{slowest}; {beside}" if beside else slowest)
    row("  the largest file", max(sizes), " KB", most_kb)


def main() -> None:
    heading("Maps 1000 px wide, median CPU")
    draw(battle(2, seed=0))  # loads the font
    for units, *targets in TARGETS:
        measure(f"{units} units", (battle(units, seed) for seed in range(RUNS)), *targets)
    for title, setup in GAMES.items():
        heading(f"Pictures of the first turns, median CPU: {title}")
        for name, scenario in setup.scenarios.items():
            for kind, scenes in pictures(scenario).items():
                measure(f"{name}: {kind}", scenes)


if __name__ == "__main__":
    main()
