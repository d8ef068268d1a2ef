"""Making the files that replies and posts carry."""

from io import BytesIO

import discord

from bot.referee import pictures
from bot.referee.records.report.game_report import GameReport


def text_file(name: str, text: str) -> discord.File:
    return discord.File(BytesIO(text.encode()), name)


async def picture_file(server: int, source: pictures.PictureSource) -> discord.File:
    """Draw a picture as a PNG, in a worker."""
    try:
        drawing = await pictures.drawing(server, source)
    except OSError as error:  # Pillow's, which must not pass for the network's and be retried for ever
        raise RuntimeError("the picture cannot be drawn") from error
    return discord.File(BytesIO(drawing.png), drawing.name, description=drawing.alt)


def report_files(report: GameReport) -> tuple[discord.File, ...]:
    return (
        discord.File(BytesIO(report.gif), "replay.gif", description=report.alt),
        discord.File(BytesIO(report.page), "airboss-report.html"),
    )
