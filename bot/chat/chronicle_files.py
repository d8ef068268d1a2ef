"""A game's report, as uploads."""

from io import BytesIO

import discord

from bot.referee.records.chronicle import Chronicle


def report_files(made: Chronicle) -> tuple[discord.File, ...]:
    return (
        discord.File(BytesIO(made.gif), "replay.gif", description=made.alt),
        discord.File(BytesIO(made.page), "airboss-report.html"),
    )
