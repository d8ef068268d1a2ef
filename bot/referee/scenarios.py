"""Opening a match from a bundled scenario or a GM's file, or for players' own fleets."""

from functools import cache
from importlib.resources.abc import Traversable
from typing import Any

from bot.core.errors import BadFile, Refusal
from bot.core.files import read_toml
from bot.core.game import AnyGame
from bot.core.text import code, escape, listed, lowered, shorten
from bot.games import GAMES
from bot.referee.fleets import fleets_of, usual_game
from bot.referee.match import Match
from bot.referee.match_info import MatchInfo, Seat

OWN_FLEETS = "fleets"  # asks the demo for no scenario
GAME_LINES = listed(f'`game = "{name}"`' for name in GAMES)


@cache
def bundled() -> dict[str, Traversable]:
    files = (file for game in GAMES.values() for file in game.scenarios.iterdir() if file.name.endswith(".toml"))
    return {file.name.removesuffix(".toml"): file for file in sorted(files, key=lambda file: file.name)}


def read_bundled(name: str) -> bytes:
    file = bundled().get(lowered(name, "-"))
    if file is None:
        raise Refusal(f"There is no scenario called {code(name, 60)}. The bundled ones are {listed(bundled(), 25)}.")
    return file.read_bytes()


def game_named(name: object) -> AnyGame | None:
    """The game that a file's `game` line names."""
    return GAMES.get(str(name).strip().lower())


def open_match(scenario: bytes, guild: int, channel: int, gm: int) -> tuple[Match, list[str]]:
    """The match, not yet stored, and what the GM should know about its file."""
    data = read_toml(scenario)
    game = game_named(data.get("game"))
    if game is None:
        raise BadFile(f"The file does not name a game that Airboss plays. A scenario starts with {GAME_LINES}.")
    state, notes = game.setup.load(data)
    match = _match(game, state, guild, channel, gm)
    match.info.about = shorten(" ".join(str(data.get("about", "")).split()), 200)
    return match, notes


def check(source: bytes) -> tuple[list[str], dict[str, Any]] | None:
    """What a scenario holds, if its game has no fleets. A game that has them reads its own files."""
    try:
        game = game_named(read_toml(source).get("game"))
    except BadFile:
        return None
    if game is None or game.fleets:
        return None
    match, notes = open_match(source, 0, 0, 0)
    view = match.full_view()
    units = [line for unit in game.display.units(view) for line in game.display.describe(view, unit.tag)[0][:2]]
    return [escape(match.status.name), *notes, *game.display.summary(view), *units], game.display.export(view)


def open_for_fleets(sides: int, points: int | None, turns: int, guild: int, channel: int, gm: int) -> Match:
    game = usual_game()
    return _match(game, fleets_of(game).open(sides, points, turns), guild, channel, gm)


def _match(game: AnyGame, state: object, guild: int, channel: int, gm: int) -> Match:
    seats = [Seat(id=number, side=side) for number, side in enumerate(game.rules.status(state).sides, 1)]
    return Match(0, guild, channel, game, MatchInfo(gm=gm, seats=seats), state)


@cache
def menu_of_scenarios() -> dict[str, list[str]]:
    """The bundled scenarios' names, under each game's title."""
    return {
        game.title: [name for name, file in bundled().items() if game.scenarios.joinpath(file.name).is_file()]
        for game in GAMES.values()
    }
