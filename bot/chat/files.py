"""Making the files that replies and posts carry."""

from collections.abc import Callable
from io import BytesIO

import discord

from bot.chat import render_queue
from bot.core.pictures import Map, Picture
from bot.drawing import draw
from bot.referee.records.report.game_report import GameReport


def text_file(name: str, text: str) -> discord.File:
    return discord.File(BytesIO(text.encode()), name)


async def picture_file(make: Callable[[], Picture]) -> discord.File:
    """Make a picture and draw it as a PNG, on the drawing thread."""

    def make_file() -> discord.File:
        picture = make()
        name = "map.png" if isinstance(picture, Map) else f"{type(picture).__name__.lower()}.png"
        return discord.File(BytesIO(draw(picture)), name, description=picture.alt)

    try:
        return await render_queue.render(make_file)
    except OSError as error:  # Pillow's, which must not pass for the network's and be retried for ever
        raise RuntimeError("the picture cannot be drawn") from error


def report_files(report: GameReport) -> tuple[discord.File, ...]:
    return (
        discord.File(BytesIO(report.gif), "replay.gif", description=report.alt),
        discord.File(BytesIO(report.page), "airboss-report.html"),
    )
