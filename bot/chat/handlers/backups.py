"""Handing a GM the backup of a game."""

from io import BytesIO

import discord

from bot.chat.interaction import Interaction
from bot.chat.replies.reply import Reply
from bot.referee.backups import backup
from bot.referee.committing import Request


async def back_up(interaction: Interaction, request: Request) -> Reply:
    text, data = await backup.take(interaction.client.referee, request)
    return Reply(text, files=[discord.File(BytesIO(data), "airboss-backup.jsonl.gz")])
