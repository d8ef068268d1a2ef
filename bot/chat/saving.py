"""Handing a GM the backup of a game."""

from io import BytesIO

import discord

from bot.chat.base import Call
from bot.chat.replies import Reply
from bot.referee.backups import backup
from bot.referee.committing import Request


async def back_up(call: Call, request: Request) -> Reply:
    text, data = await backup.take(call.client.referee, request)
    return Reply(text, files=[discord.File(BytesIO(data), "airboss-backup.jsonl.gz")])
