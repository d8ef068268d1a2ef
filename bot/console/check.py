"""`airboss check`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bot.console.common import read_file, refusals
from bot.core.files import MOST_FLEET_BYTES
from bot.core.text import plain
from bot.referee import fleets, scenarios


def check(
    file: Annotated[Path, typer.Argument(help="A ship, fleet, catalogue or scenario file.")],
    catalogue: Annotated[list[Path] | None, typer.Option(help="For a fleet that names book ships by id.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show what Airboss understands of a file, with mass and points worked out afresh."""
    with refusals():
        source, *catalogues = (read_file(path, MOST_FLEET_BYTES) for path in (file, *(catalogue or ())))
        lines, record = scenarios.check(source) or fleets.fleets_of(fleets.usual_game()).check(source, catalogues)
        typer.echo(json.dumps(record, indent=1) if as_json else plain("\n".join(lines).replace("\n-# ", "\n  ")))
