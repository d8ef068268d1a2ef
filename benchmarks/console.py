"""Times the command line, start-up included, beside a Python that does nothing."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from games import GAMES
from rows import heading, row

RUNS = 3
AIRBOSS = ("-c", "from bot.cli import app; app()")


def median_ms(*arguments, runs=RUNS):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
        times.append((time.perf_counter() - start) * 1000)
    return median(times)


def main():
    heading("The command line, median")
    row("python -c pass", median_ms("-c", "pass"), " ms")
    row("--help", median_ms(*AIRBOSS, "--help"), " ms")
    row("odds", median_ms(*AIRBOSS, "odds", "beam3", "--at", "ship", "--range", 6, "--count", 10), " ms")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "scenario.toml"
        for title, setup in GAMES.items():
            for name, scenario in setup.scenarios.items():
                file.write_bytes(scenario)
                heading(f"The command line, one run: {title}, {name}")
                play = (*AIRBOSS, "play", file, "--seed", 1, "--turns", 4)
                row("check", median_ms(*AIRBOSS, "check", file, runs=1), " ms")
                row("play --turns 4", median_ms(*play, runs=1), " ms")
                row("play --turns 4 --maps", median_ms(*play, "--maps", folder, runs=1), " ms")


if __name__ == "__main__":
    main()
