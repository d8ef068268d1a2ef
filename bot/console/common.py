"""What every subcommand needs."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from bot.core.errors import Refusal
from bot.core.files import MOST_BYTES
from bot.core.text import plain
from bot.referee import scenarios


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError, sqlite3.Error) as error:
        cause = f"{error.filename}: {error.strerror}." if isinstance(error, OSError) and error.filename else str(error)
        typer.echo(
            f"The database cannot be used: {cause}." if isinstance(error, sqlite3.Error) else plain(cause), err=True
        )
        raise typer.Exit(1) from None


def read_file(path: Path, limit: int = MOST_BYTES) -> bytes:
    with path.open("rb") as file:
        return file.read(limit + 1)


def read_scenario(name: str) -> bytes:
    """A file, or else a bundled one."""
    path = Path(name)
    return read_file(path) if path.suffix or path.is_file() else scenarios.read_bundled(name)


def printable(line: str) -> str:
    """A file's text, unable to redraw the terminal."""
    return "".join(filter(str.isprintable, line))
