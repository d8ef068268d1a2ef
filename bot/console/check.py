"""`airboss check`: show what Airboss understands of a ship, fleet or scenario file."""

import json
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.console.common import read_file, refusals
from bot.core.errors import BadFile, UnknownFormat
from bot.core.files import MOST_FLEET_BYTES, decode, read_toml
from bot.core.text import code, plain
from bot.referee import fleets, scenarios

_GAME_LINE = re.compile(r"^[ \t]*game[ \t]*=", re.IGNORECASE | re.MULTILINE)


def check(
    file: Annotated[Path, typer.Argument(help="A ship, fleet, catalogue or scenario file.")],
    catalogue: Annotated[list[Path] | None, typer.Option(help="For a fleet that names book ships by id.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show what Airboss understands of a file, with mass and points worked out afresh."""
    with refusals():
        source, *catalogues = (read_file(path, MOST_FLEET_BYTES) for path in (file, *(catalogue or ())))
        lines, record = scenarios.check(source) or _as_fleet(source, catalogues)
        if as_json:
            typer.echo(json.dumps(record, indent=1))
        else:
            text = "\n".join(lines).replace("\n-# ", "\n  ")  # Discord's small print is indented instead
            typer.echo(plain(text))


def _as_fleet(source: bytes, catalogues: list[bytes]) -> tuple[list[str], dict[str, Any]]:
    """Check a file as a fleet. If it looks like a scenario with a mistake in it, the error says so instead."""
    game = fleets.usual_game()
    try:
        return fleets.fleets_of(game).check(source, catalogues)
    except BadFile as error:
        try:
            named = read_toml(source).get("game")
        except BadFile as not_toml:
            raise (not_toml if _names_a_game(source) else error) from None
        options = scenarios.GAME_LINES
        if named is None:
            advice = f"A scenario starts with one of {options}."
            if isinstance(error, UnknownFormat):
                raise BadFile(f"With no `game` line, this is not a format that Airboss reads. {advice}") from None
            raise BadFile(f"With no `game` line, it was read as a {game.title} fleet. {advice}\n{error}") from None
        if scenarios.game_named(named) is None:
            raise BadFile(f"Airboss plays no game called {code(str(named), 40)}. Write one of {options}.") from None
        raise


def _names_a_game(source: bytes) -> bool:
    try:
        return bool(_GAME_LINE.search(decode(source)))
    except BadFile:
        return False
