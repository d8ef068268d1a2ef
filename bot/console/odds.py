"""`airboss odds`: print the exact odds of a shot."""

import json
from typing import Annotated

import typer

from bot.console.common import refusals
from bot.core.odds_table import MOST_COUNT
from bot.core.text import plain
from bot.games import GAMES
from bot.referee.reference.odds import calculate, describe, export, targets, weapons

_GAMES = list(GAMES.values())


def odds(
    weapon: Annotated[str, typer.Argument(help=", ".join(weapons(_GAMES)))],
    at: Annotated[str | None, typer.Option(help=", ".join(targets(_GAMES)))] = None,
    distance: Annotated[float | None, typer.Option("--range", help="If it matters. 0 is a close attack.")] = None,
    count: Annotated[int, typer.Option(help=f"Mounts, fighters or a stinger's dice; at most {MOST_COUNT}.")] = 1,
    level: Annotated[int, typer.Option(help="The target's screens, or a group's own defence level.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with the whole distribution.")] = False,
) -> None:
    """Print the exact odds of a shot."""
    with refusals():
        found = calculate(_GAMES, weapon, at, distance, count, level)
    typer.echo(json.dumps(export(found), indent=1) if as_json else plain(describe(found)))
