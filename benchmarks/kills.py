"""Kills the bot and its workers at random points in live games, and checks them against games with no kills."""

import asyncio
import sys
import tempfile
from functools import partial
from pathlib import Path

import typer
from rich.progress import track

from bot.referee import scenarios

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.faults.killing import survive


def main(kills: int = 200):
    print(f"{kills} kills in: {', '.join(scenarios.bundled())}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        progress = partial(track, description="Killing")
        tally = asyncio.run(survive(Path(folder), kills, scenarios.bundled(), progress=progress))
    for name, number in tally.items():
        print(f"{name:24}{number:>8}")
    print("Every snapshot, action, roll, post and board matches, and the database passes its integrity check.")


if __name__ == "__main__":
    typer.run(main)
