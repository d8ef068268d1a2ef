"""`airboss play`: play a scenario in the terminal, once or many times."""

import json
import secrets
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from bot.console.common import read_file, read_scenario, refusals
from bot.core.errors import Refusal
from bot.core.files import decode
from bot.core.text import plain
from bot.referee.offline import OfflineGame, by_turn
from bot.referee.posts import turn_report


def play(
    scenario: Annotated[str, typer.Argument(help="A bundled scenario, or a scenario file.")],
    orders: Annotated[Path | None, typer.Option(help="Order lines, under 'turn N' headings.")] = None,
    turns: Annotated[int | None, typer.Option(min=0, help="Stop after this many turns.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same game.")] = None,
    maps: Annotated[Path | None, typer.Option(help="A folder for each turn's map.")] = None,
    report: Annotated[Path | None, typer.Option(help="An HTML file for a page of every turn.")] = None,
    games: Annotated[int | None, typer.Option(min=1, help="Play this many, and print win rates.")] = None,
    pilot: Annotated[list[str] | None, typer.Option(help="SIDE=computer, random or straight.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Play a scenario with no Discord, and print the log. The computer gives every order that you don't."""
    with refusals():
        source = read_scenario(scenario)
        lines = by_turn(decode(read_file(orders))) if orders else {}
        pilots = _pilots_by_side(pilot or [])
        if report and games:
            raise Refusal("--report tells of one game, so it cannot go with --games.")
        if report and (report.is_dir() or report.suffix.lower() not in (".html", ".htm")):
            raise Refusal("--report needs the name of a file that ends in .html.")
        first_seed = secrets.randbelow(1_000_000) if seed is None else seed
        matches = (OfflineGame(source, first_seed + number, pilots, lines) for number in range(games or 1))
        if games:
            _print_win_rates(matches, games, turns, as_json=as_json)
        else:
            game = next(matches)
            _print_game(game, first_seed, turns, maps, as_json=as_json)
            if report:
                _write_report(game, report)


def _pilots_by_side(options: list[str]) -> dict[str, str]:
    pilots = {}
    for option in options:
        side, _, name = option.rpartition("=")
        if not side.strip():
            raise Refusal("Write --pilot SIDE=PILOT, as in --pilot Red=random.")
        pilots[side.strip()] = name.strip()
    return pilots


def _write_report(game: OfflineGame, path: Path) -> None:
    from bot.referee.records.report.data import report_data
    from bot.referee.records.report.page import page

    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(page(report_data(game.match, game.context.entries, game.context.frames, game.export())))


def _print_game(game: OfflineGame, seed: int, turns: int | None, maps: Path | None, *, as_json: bool) -> None:
    match = game.match
    for turn in game.play(turns):
        if maps:
            from bot.drawing import draw

            maps.mkdir(parents=True, exist_ok=True)
            scene = match.game.display.map(match.public_view()).model_copy(update={"title": f"End of turn {turn}"})
            (maps / f"turn-{turn:02}.png").write_bytes(draw(scene))
    if as_json:
        typer.echo(json.dumps(game.export(), indent=1))
        for entry in game.context.entries:
            if entry.kind == "LineDropped":
                typer.echo(f"Turn {entry.turn}: {plain(entry.outcome)}", err=True)
        return
    summary = match.game.display.summary(match.public_view())
    typer.echo(f"{match.status.name}, seed {seed}")
    typer.echo(plain("\n".join([*game.notes, turn_report.transcript(game.context.entries), *summary])))


def _print_win_rates(games: Iterator[OfflineGame], total: int, turns: int | None, *, as_json: bool) -> None:
    wins: Counter[str] = Counter()
    for game in track(games, "Playing", total, console=Console(stderr=True), transient=True):
        status = game.result(turns)
        for side in status.alliances or status.sides:
            wins[side] += 1 if side == status.winner else 0  # a side that never wins is still listed
    draws = total - wins.total()
    if as_json:
        typer.echo(json.dumps({"games": total, "wins": wins, "draws": draws}))
        return
    for name, number in (*wins.items(), ("Drawn or unfinished", draws)):
        typer.echo(f"{name}: {number} of {total} ({number / total:.0%})")
