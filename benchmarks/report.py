"""The time and the sizes of a game's report: a usual one, a long one and a crowded one."""

import time
from io import BytesIO

from PIL import Image
from rows import heading, row

from bot.referee import scenarios
from bot.referee.offline import OfflineGame
from bot.referee.records.report.data import report_data
from bot.referee.records.report.game_report import make_report

MOST_MB = 10  # that Discord lets a bot upload


def battle(ships, turns, hull):
    """A scenario in which each side has this many carriers, each with one group."""
    text = f"""
        game = "fullthrust"
        name = "Armada"
        turns = {turns}
        [designs.carrier]
        mass = {hull + 40}
        hull = {hull}
        thrust = 4
        systems = ["fcs", "2 beam1", "hangar"]
        fighters = ["standard"]
    """
    for side, left, course in (("Blue", 0, 3), ("Red", 50, 9)):
        text += f'[[sides]]\nname = "{side}"\n'
        for n in range(ships):
            text += f'[[sides.ships]]\ntag = "{side[0]}{n + 1}"\ndesign = "carrier"\ncourse = {course}\nvelocity = 6\n'
            text += f"at = [{left + n % 4 * 4}, {n // 4 * 4}]\n"
    return text.encode()


GAMES = {
    "carrier-strike": scenarios.read_bundled("carrier-strike"),
    "12 units": battle(3, 100, 400),
    "160 units": battle(40, 12, 60),
    "160 units, long": battle(40, 100, 400),
}


def measure(name, scenario) -> None:
    game = OfflineGame(scenario, 1, {}, {})
    turns = len(list(game.play()))
    started = time.process_time()
    made = make_report(report_data(game.match, game.context.entries, game.context.frames, game.export()))
    row(f"{name}, {turns} turns", time.process_time() - started, " s")
    row("  its replay", len(made.gif) / 1e6, " MB", MOST_MB, f"{Image.open(BytesIO(made.gif)).n_frames} frames")
    row("  its page", len(made.page) / 1e6, " MB", MOST_MB)


def main() -> None:
    heading("Reports, CPU")
    for name, scenario in GAMES.items():
        measure(name, scenario)


if __name__ == "__main__":
    main()
