"""The `airboss` command. Each subcommand imports what it needs, so that `play` never waits for discord.py."""

import asyncio
import json
import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from bot.core.errors import Refusal
from bot.core.files import MOST_BYTES, decode
from bot.core.text import plain
from bot.referee import reports, scenarios
from bot.referee.offline import OfflineGame, by_turn

app = typer.Typer(
    help="Airboss referees starship wargames by post, in Discord.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_show_locals=False,  # the token is one
)

SET_UP = """\
Airboss has no Discord token yet.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page choose Reset Token, and copy the token. No privileged intent is needed.
  3. In this folder, make a file called .env (or copy .env.example) with the line DISCORD_TOKEN=your-token
  4. Run this again. It prints the link that invites the bot to your server.
To try it first, with no token: airboss demo"""


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError, sqlite3.Error) as error:
        typer.echo(plain(str(error)) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}", err=True)
        raise typer.Exit(1) from None


@app.command()
def run() -> None:
    """Connect to Discord, with DISCORD_TOKEN and AIRBOSS_DATABASE from the environment or .env."""
    from bot.chat.client import serve
    from bot.settings import Settings

    settings = Settings()
    with _refusals(), suppress(KeyboardInterrupt):
        if settings.discord_token is None:
            raise Refusal(SET_UP)
        asyncio.run(serve(settings.discord_token.get_secret_value().strip(), settings.airboss_database))


@app.command()
def demo(
    scenario: Annotated[str, typer.Argument(help="A bundled scenario.")] = "first-contact",
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, any free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play in a Discord-like page on this computer, with no token or network."""
    with _refusals(), suppress(KeyboardInterrupt):
        scenarios.read_bundled(scenario)
        try:
            from bot.sandbox import serve_demo
        except ModuleNotFoundError as error:
            raise Refusal(f"The demo needs {error.name}. In the checkout, run: pip install '.[demo]'") from None
        asyncio.run(serve_demo(scenario, port, open_browser=browser))


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


@app.command()
def play(
    scenario: Annotated[str, typer.Argument(help="A bundled scenario, or a scenario file.")],
    orders: Annotated[Path | None, typer.Option(help="Order lines, under 'turn N' headings.")] = None,
    turns: Annotated[int | None, typer.Option(min=0, help="Stop after this many turns.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same game.")] = None,
    maps: Annotated[Path | None, typer.Option(help="A folder for each turn's map.")] = None,
    games: Annotated[int | None, typer.Option(min=1, help="Play this many, and print win rates.")] = None,
    pilot: Annotated[list[str] | None, typer.Option(help="SIDE=computer, random or straight.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Play a scenario with no Discord, and print the log. The computer gives every order that you don't."""
    with _refusals():
        path = Path(scenario)
        source = _read(path) if path.suffix or path.is_file() else scenarios.read_bundled(scenario)
        lines = by_turn(decode(_read(orders))) if orders else {}
        pilots = {side.strip(): name.strip() for side, _, name in (each.rpartition("=") for each in pilot or [])}
        if "" in pilots:
            raise Refusal("Write --pilot SIDE=PILOT, as in --pilot Red=random.")
        first = secrets.randbelow(1_000_000) if seed is None else seed
        matches = (OfflineGame(source, first + number, pilots, lines) for number in range(games or 1))
        if games:
            _print_win_rates(matches, games, turns, as_json=as_json)
        else:
            _print_game(next(matches), first, turns, maps, as_json=as_json)


def _print_game(game: OfflineGame, seed: int, turns: int | None, maps: Path | None, *, as_json: bool) -> None:
    match = game.match
    for turn in game.play(turns):
        if maps:
            from bot.drawing import draw

            maps.mkdir(parents=True, exist_ok=True)
            scene = match.game.scene(match.view()).model_copy(update={"title": f"End of turn {turn}"})
            (maps / f"turn-{turn:02}.png").write_bytes(draw(scene))
    if as_json:
        typer.echo(json.dumps(game.export(), indent=1))
        for entry in game.sitting.entries:
            if "LineDropped" in entry.data:
                typer.echo(f"Turn {entry.turn}: {plain(entry.outcome)}", err=True)
        return
    summary = match.game.summary(match.view())
    typer.echo(f"{match.standing.name}, seed {seed}")
    typer.echo(plain("\n".join([*game.notes, reports.transcript(game.sitting.entries), *summary])))


def _print_win_rates(games: Iterator[OfflineGame], total: int, turns: int | None, *, as_json: bool) -> None:
    wins: Counter[str] = Counter()
    for game in track(games, "Playing", total, console=Console(stderr=True), transient=True):
        list(game.play(turns))
        standing = game.match.standing
        wins.update({side: int(side == standing.winner) for side in standing.sides})
    draws = total - wins.total()
    if as_json:
        typer.echo(json.dumps({"games": total, "wins": wins, "draws": draws}))
        return
    for name, number in (*wins.items(), ("Drawn or unfinished", draws)):
        typer.echo(f"{name}: {number} of {total} ({number / total:.0%})")
