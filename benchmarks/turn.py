"""Times a draft, and whole turns with the computer on both sides, against their targets: python benchmarks/turn.py"""

import statistics
import time

from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.referee.offline import OfflineGame
from bot.referee.scenarios import read_bundled

SEEDS = 5
TURNS = 4  # the launch, the approach, and the two heaviest turns of the fight
WARSHIPS = ("cruiser", "escort", "destroyer", "arsenal", "raider")


def fleets(ships: int) -> bytes:
    """Two lines of carrier-strike's designs, with as many fighter groups as ships."""
    text = read_bundled("carrier-strike").decode().partition("[[sides]]")[0]
    groups = 2 if ships < 8 else 4  # to a carrier, and so also ships to a carrier
    text += '[designs.tender]\nmass = 80\nhull = 24\nthrust = 4\nsystems = ["fcs", "3 pds", "beam2 all", "2 hangar"]\n'
    text += 'fighters = ["standard", "attack"]\n'
    for side, x, course in (("Blue", 20, 3), ("Red", 86, 9)):
        text += f'[[sides]]\nname = "{side}"\n'
        for index in range(ships // 2):
            design = WARSHIPS[index % len(WARSHIPS)] if index % groups else "carrier" if groups == 4 else "tender"
            text += f'[[sides.ships]]\ntag = "{side[0]}{index + 1}"\ndesign = "{design}"\n'
            text += f"at = [{x}, {3 * index}]\ncourse = {course}\nvelocity = 8\n"
    return text.encode()


def turn_times(ships: int) -> list[float]:
    """Each turn's median over the seeds, in ms of CPU."""
    times: list[list[float]] = [[] for _ in range(TURNS)]
    for seed in range(SEEDS):
        game = OfflineGame(fleets(ships), seed, {}, {})
        for turn in times:
            start = time.process_time()
            game.play_turn()
            turn.append((time.process_time() - start) * 1000)
    return [statistics.median(turn) for turn in times]


def draft_times() -> list[float]:
    """Blue's movement orders in each turn of a carrier-strike, in ms of CPU."""
    game = OfflineGame(read_bundled("carrier-strike"), 0, {}, {})
    match, times = game.match, []
    while not match.standing.over:
        units = [decision.unit for decision in match.game.decisions(match.state) if decision.side == "Blue"]
        question = Question(match.view("Blue"), "orders", units, [], Doctrine())
        start = time.process_time()
        for _ in range(50):
            list(match.game.pilots["doctrine"](question))
        times.append((time.process_time() - start) * 1000 / 50)
        game.play_turn()
    return times


def main() -> None:
    drafts = draft_times()
    print(f"A movement draft: median {statistics.median(drafts):.1f} ms, slowest {max(drafts):.1f} ms (target: 2 ms)")
    small, large = turn_times(4), turn_times(40)
    for ships, times in ((4, small), (40, large)):
        each = ", ".join(f"{ms:.0f}" for ms in times)
        print(f"{ships} ships and {ships} groups: mean {statistics.mean(times):.0f} ms a turn; by turn {each}")
    print(f"Slowest turn: {max(large):.0f} ms (target: 150 ms)")
    print(f"10x the units: {sum(large) / sum(small):.0f}x the time (target: 30x)")


if __name__ == "__main__":
    main()
