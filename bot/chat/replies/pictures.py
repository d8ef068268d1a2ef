"""Drawing a reply's picture. A preview is left out only when a newer one for the same player replaces it."""

import asyncio

import discord

from bot.chat.files import picture_file
from bot.chat.interaction import Interaction
from bot.chat.replies.reply import Reply


async def picture_files(interaction: Interaction, reply: Reply) -> list[discord.File]:
    """The reply's picture, unless it has none, or it is a preview that is replaced before it is drawn."""
    if reply.picture is None:
        return []
    if not reply.is_panel:
        return [await picture_file(interaction.guild_id or 0, reply.picture)]
    previews, player = interaction.client.previews, (interaction.channel_id or 0, interaction.user.id)
    if older := previews.get(player):
        older.cancel()
    preview = previews[player] = asyncio.create_task(picture_file(interaction.guild_id or 0, reply.picture))
    try:
        await asyncio.wait([preview])
    finally:
        if previews.get(player) is preview:
            del previews[player]
    return [] if preview.cancelled() else [preview.result()]
