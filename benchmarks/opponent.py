"""The computer's win rates on carrier-strike, beside their targets: python benchmarks/opponent.py [GAMES]"""

import sys
from collections import Counter

from bot.referee.offline import OfflineGame
from bot.referee.scenarios import read_bundled

FIRST_SEED = 500_000  # clear of the seeds that the tests play
TARGETS = {"random": 90, "straight": 70}


def winners(pilots: dict[str, str], games: int) -> Counter[str | None]:
    scenario = read_bundled("carrier-strike")
    wins: Counter[str | None] = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        game = OfflineGame(scenario, seed, pilots, {})
        list(game.play())
        wins[game.match.standing.winner] += 1
    return wins


def main(games: int = 100) -> None:
    for pilot, target in TARGETS.items():
        for side, enemy in (("Blue", "Red"), ("Red", "Blue")):
            wins = winners({enemy: pilot}, games)[side]
            print(f"As {side} against {pilot}: {wins} of {games} (target: {target}%)", flush=True)
    wins = winners({}, games)
    print(f"Against itself: Blue {wins['Blue']}, Red {wins['Red']}, drawn {wins[None]} (target: roughly even)")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
