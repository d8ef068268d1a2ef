"""`airboss backup` and `airboss restore`: copy the bot's database, and put a copy back."""

import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.console.common import printable, refusals
from bot.core.errors import Refusal
from bot.core.text import count, escape, plain
from bot.referee.clock.timekeeper import LONGEST_SILENCE
from bot.storage.copying import PARTS, Contents, copy_database, restore_database

GAMES_LISTED = 10
DatabaseOption = Annotated[Path | None, typer.Option(help="The bot's database. By default, AIRBOSS_DATABASE.")]


def backup(
    file: Annotated[Path, typer.Argument(help="Where to put the copy.")],
    database: DatabaseOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file, if there is one.")] = False,
) -> None:
    """Copy the bot's database, even while the bot is running."""
    with refusals():
        live = _live_database(database, file)
        if not live.is_file():
            raise Refusal(f"There is no database at {escape(str(live))}. Name it with --database or AIRBOSS_DATABASE.")
        if file.exists() and not force:
            raise Refusal(f"{escape(str(file))} already exists. Name another file, or replace it with --force.")
        contents = copy_database(live, file)
    typer.echo(f"Copied {count(len(contents.games), 'game')} from {live.resolve()} to {file}.")
    _list_games(contents)
    typer.echo("The copy holds sealed orders and dice secrets: keep it private.")
    connected = contents.last_connected
    if connected is None or time.time() - connected > LONGEST_SILENCE:
        when = f"since {_date(connected)}" if connected else "yet"
        typer.echo(
            f"Warning: no bot has run on {live.resolve()} {when}. If yours is running, its games are elsewhere: "
            "in /var/lib/airboss/airboss.db under systemd, or inside the container under Docker. "
            "docs/hosting.md says how to copy those.",
            err=True,
        )


def restore(
    file: Annotated[Path, typer.Argument(help="From airboss backup.")], database: DatabaseOption = None
) -> None:
    """Make a copy the bot's database. Stop the bot first. The database that was there is kept beside it."""
    with refusals():
        live = _live_database(database, file).resolve()
        if not file.is_file():
            raise Refusal(f"There is no file at {escape(str(file))}.")
        previous = live.with_name(f"{live.name}.before-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
        contents = restore_database(file, live, previous)
    typer.echo(f"Restored {count(len(contents.games), 'game')} from {file} to {live}.")
    _list_games(contents)
    if previous.exists():
        typer.echo(f"The database that was there is now {previous}. Delete it when you no longer need it.")


def _live_database(given: Path | None, copy: Path) -> Path:
    """The path of the bot's database. Refuses a `copy` that is a folder or is that database."""
    from bot.settings import Settings

    live = given or Settings().airboss_database
    name = escape(str(copy))
    if copy.is_dir():
        raise Refusal(f"{name} is a folder. Name a file in it.")
    if str(copy.resolve()) in (f"{live.resolve()}{ending}" for ending in (*PARTS, "-lock")):
        raise Refusal(f"{name} is the live database, or a part of it. Name another file.")
    return live


def _list_games(contents: Contents) -> None:
    for headline, played in contents.games[:GAMES_LISTED]:
        typer.echo(f"  {_date(played) if played is not None else 'Never played'}  {printable(plain(headline))}")
    if len(contents.games) > GAMES_LISTED:
        typer.echo(f"  and {count(len(contents.games) - GAMES_LISTED, 'older game')}")


def _date(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M} UTC"
