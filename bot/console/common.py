"""What the subcommands share: reading files, and printing errors."""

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
    """Turn an error that the user can mend into a message and exit status 1."""
    try:
        yield
    except (Refusal, OSError, sqlite3.Error) as error:
        typer.echo(_message(error), err=True)
        raise typer.Exit(1) from None


def _message(error: Exception) -> str:
    if isinstance(error, sqlite3.Error):
        return f"The database cannot be used: {error}."
    if isinstance(error, OSError) and error.filename:
        return plain(f"{error.filename}: {error.strerror}.")
    return plain(str(error))


def read_file(path: Path, limit: int = MOST_BYTES) -> bytes:
    """Read at most one byte more than `limit`, which is enough for the caller to refuse a larger file."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def read_scenario(name: str) -> bytes:
    """Read the scenario file of this name, or else the bundled scenario."""
    path = Path(name)
    return read_file(path) if path.suffix or path.is_file() else scenarios.read_bundled(name)


def printable(line: str) -> str:
    """The line without control characters, so that a file's text cannot redraw the terminal."""
    return "".join(filter(str.isprintable, line))
