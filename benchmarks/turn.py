"""Times whole turns with the computer on both sides, in CPU time."""

import time
from statistics import mean, median

from games import GAMES
from rows import heading, row

from bot.referee.offline import OfflineGame

SEEDS = 5
TURNS = 4  # the approach, and the heaviest turns of the fight
MOST_MS = 100
MOST_FOR_TENFOLD = 20  # times as long, for ten times the units


def turn_times(scenario: bytes) -> list[float]:
    """Each turn's median over the seeds, in ms."""
    times: list[list[float]] = [[] for _ in range(TURNS)]
    for seed in range(SEEDS):
        game = OfflineGame(scenario, seed, {}, {})
        for turn in times:
            start = time.process_time()
            game.play_turn()
            turn.append((time.process_time() - start) * 1000)
    return [median(turn) for turn in times]


def main() -> None:
    for title, setup in GAMES.items():
        heading(f"A whole turn, CPU: {title}")
        few, many = (turn_times(setup.generate(size)) for size in setup.tenfold)
        for size, times in zip(setup.tenfold, (few, many), strict=True):
            each = ", ".join(f"{ms:.0f}" for ms in times)
            row(f"slowest, {setup.named(size)}", max(times), " ms", MOST_MS, f"mean {mean(times):.0f}; by turn {each}")
        row("ten times the units", sum(many) / sum(few), "x", MOST_FOR_TENFOLD)


if __name__ == "__main__":
    main()
