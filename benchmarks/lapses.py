"""How many declared attacks are never made, between computers: python benchmarks/lapses.py [GAMES] [FILE...]"""

import sys
from collections import Counter
from pathlib import Path

from games import full_thrust_scenario
from opponent import FIRST_SEED
from rows import heading, row

from bot.referee.scenarios import read_bundled

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.games.fullthrust.play.declarations import DEFEATS, LAPSES, fates
from tests.games.fullthrust.play.driver import Playthrough

BUNDLED = ("carrier-strike", "iron-rain", "living-ships", "plasma-tide", "torpedo-strike")  # with fighters or ordnance
TARGET = 10  # per cent


def report(name: str, scenario: bytes, games: int) -> None:
    counted: Counter[str] = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        counted += fates(Playthrough(scenario, seed, "computer"))
    declared = counted.total()
    heading(f"{name}: {declared} attacks declared in {games} games")
    if not declared:
        return
    for title, causes, target in (("lapsed", LAPSES, TARGET), ("defeated by the enemy", DEFEATS, None)):
        row(title, 100 * sum(counted[cause] for cause in causes) / declared, "%", target)
        for cause in causes:
            row(f"  {cause}", 100 * counted[cause] / declared, "%")


def main(games: str = "100", *files: str) -> None:
    scenarios = {file: Path(file).read_bytes() for file in files}
    if not scenarios:
        scenarios = {name: read_bundled(name) for name in BUNDLED} | {
            "20 ships and 20 groups a side": full_thrust_scenario(20)
        }
    for name, scenario in scenarios.items():
        report(name, scenario, int(games))


if __name__ == "__main__":
    main(*sys.argv[1:])
