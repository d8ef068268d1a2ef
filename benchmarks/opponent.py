"""The computer's win rates beside their targets: python benchmarks/opponent.py [GAMES] [SCENARIO...]"""

import sys
from collections import Counter

from bot.referee.offline import OfflineGame
from bot.referee.scenarios import read_bundled

FIRST_SEED = 500_000  # clear of the seeds that the tests play
TARGETS = {  # by scenario: the percentage to win against each pilot, and how it should go against itself
    "carrier-strike": ({"random": 90, "straight": 70}, "roughly even"),
    "iron-rain": ({}, "roughly even"),
    "plasma-tide": ({}, "roughly even"),
    "living-ships": ({}, "roughly even"),
    "torpedo-strike": ({}, "roughly even"),
    "patrol": ({"random": 85}, "roughly even"),
    "intercept": ({}, "roughly even"),
    "gauntlet": ({}, "Blue wins some and loses some"),
    "narrow-front": ({"random": 85}, "roughly even"),
    "border-war": ({"random": 85}, "roughly even"),
}


def winners(name: str, pilots: dict[str, str], games: int) -> Counter[str | None]:
    scenario = read_bundled(name)
    wins: Counter[str | None] = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        game = OfflineGame(scenario, seed, pilots, {})
        list(game.play())
        wins[game.match.status.winner] += 1
    return wins


def report(name: str, games: int) -> None:
    rivals, balance = TARGETS[name]
    status = OfflineGame(read_bundled(name), 0, {}, {}).match.status
    teams = status.alliances or {side: [side] for side in status.sides}
    for pilot, target in rivals.items():
        for team, sides in teams.items():
            wins = winners(name, {enemy: pilot for enemy in status.sides if enemy not in sides}, games)[team]
            print(f"{name}, as {team} against {pilot}: {wins} of {games} (target: {target}%)", flush=True)
    wins = winners(name, {}, games)
    each = ", ".join(f"{team} {wins[team]}" for team in teams)
    print(f"{name}, against itself: {each}, drawn {wins[None]} (target: {balance})")


def main(games: str = "100", *names: str) -> None:
    for name in names or TARGETS:
        report(name, int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
