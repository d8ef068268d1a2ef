"""What every subcommand needs."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from bot.core.errors import Refusal
from bot.core.files import MOST_BYTES
from bot.core.text import plain


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError, sqlite3.Error) as error:
        typer.echo(plain(str(error)) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}", err=True)
        raise typer.Exit(1) from None


def read_file(path: Path, limit: int = MOST_BYTES) -> bytes:
    with path.open("rb") as file:
        return file.read(limit + 1)
