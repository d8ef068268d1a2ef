"""SIGKILL at random points. `benchmarks/kills.py` is the long run."""

from bot.games import GAMES
from tests.faults.killing import survive


async def test_killed_games_match_games_that_were_left_alone(tmp_path):
    smallest = (
        min(
            (file for file in game.scenarios.iterdir() if file.name.endswith(".toml")),
            key=lambda f: len(f.read_bytes()),
        )
        for game in GAMES.values()
    )
    names = [file.name.removesuffix(".toml") for file in smallest]
    tally = await survive(tmp_path, kills=4, names=names, longest_life=30)
    assert tally["rolls"] > 0
    assert tally["posts"] > tally["games"] >= len(GAMES)
