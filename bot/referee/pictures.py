"""Making and drawing pictures, in workers."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.core.pictures import Map, Picture
from bot.core.viewers import Viewer
from bot.referee.match import Match
from bot.referee.workers import match_work
from bot.referee.workers.pool import WORKERS
lazy from bot.drawing import draw

type PictureSource = Picture | Callable[[], Picture]
"""A picture, or a `partial` that makes it from a match, which is its first argument."""


class Drawing(NamedTuple):
    name: str  # for its file
    png: bytes
    alt: str


async def drawing(server: int, source: PictureSource) -> Drawing:
    """Draw a picture as a part of this server's share of the workers. Answers are worked on before it."""
    is_slow = isinstance(source, partial) and match_work.is_slow(source.args[0])
    return await WORKERS.run(server, _draw, source, is_slow=is_slow, is_urgent=False)


def _draw(source: PictureSource) -> Drawing:
    picture = source() if callable(source) else source
    name = "map.png" if isinstance(picture, Map) else f"{type(picture).__name__.lower()}.png"
    return Drawing(name, draw(picture), picture.alt)


def map_of(match: Match, viewer: Viewer) -> Map:
    return match.game.display.map(match.view(viewer))
