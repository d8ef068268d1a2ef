"""`airboss backup`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.console.common import refusals
from bot.core.errors import Refusal
from bot.core.text import count, escape
from bot.storage.copying import copy_database


def backup(
    file: Annotated[Path, typer.Argument(help="Where to put the copy.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file, if there is one.")] = False,
) -> None:
    """Copy the database that AIRBOSS_DATABASE names, even while the bot is running."""
    from bot.settings import Settings

    with refusals():
        live, name = Settings().airboss_database, escape(str(file))
        if not live.is_file():
            raise Refusal(f"There is no database at {escape(str(live))}. AIRBOSS_DATABASE says where it is.")
        if file.is_dir():
            raise Refusal(f"{name} is a folder. Name a file in it.")
        if str(file.resolve()) in (f"{live.resolve()}{suffix}" for suffix in ("", "-wal", "-shm", "-lock")):
            raise Refusal(f"{name} is the live database, or a part of it. Name another file.")
        if file.exists() and not force:
            raise Refusal(f"{name} already exists. Name another file, or replace it with --force.")
        games = copy_database(live, file)
    typer.echo(f"Copied {count(games, 'game')} to {file}. It holds sealed orders and dice secrets: keep it private.")
