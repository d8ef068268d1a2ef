"""Answers that Discord did not deliver, as when an interaction has expired or an upload has failed."""

from collections.abc import Sequence

import discord
from cachetools import LRUCache

from bot.chat import uploads
from bot.chat.failures import SEND_ERRORS
from bot.chat.interaction import Interaction, UndeliveredReply
from bot.core.text import shorten
from bot.referee.posts.post import MESSAGE_LIMIT, Control, Post

BYTES_KEPT = 50_000_000
NO_UPLOAD = "The file could not be uploaded to Discord again. Try the command later."


def new_cache() -> LRUCache[tuple[int, int], UndeliveredReply]:
    """A cache for undelivered replies, by channel and player. The oldest make way when it is full."""
    return LRUCache(BYTES_KEPT, lambda answer: MESSAGE_LIMIT + sum(map(uploads.size, answer.files)))


async def keep(interaction: Interaction, text: str, files: Sequence[discord.File], *, public: bool) -> None:
    """Keep a private reply for the player, or post a public one. The channel's notice gives nothing away."""
    client, channel, user = interaction.client, interaction.channel_id or 0, interaction.user.id
    if public:
        await client.referee.tell_channel(channel, Post(text=shorten(text, MESSAGE_LIMIT)))
        return
    earlier = client.undelivered.get((channel, user))
    if earlier and not files:
        files = earlier.files  # a backup is worth more than the text that came with it
    files = [await uploads.compressed_to_fit(file, uploads.LIMIT) for file in files]
    fitting = [file for file in files if uploads.size(file) <= uploads.LIMIT]
    client.undelivered[channel, user] = UndeliveredReply(shorten(text, MESSAGE_LIMIT), fitting)
    if not earlier:
        notice = f"<@{user}>, my answer to you may not have arrived. The button shows it, to you alone."
        post = Post(text=notice, pings=[user], controls=[Control(action="turn", label="Show me")])
        await client.referee.tell_channel(channel, post)


async def deliver(interaction: Interaction) -> None:
    """Send the player any reply that was kept for them in this channel."""
    key = interaction.channel_id or 0, interaction.user.id
    if not (answer := interaction.client.undelivered.get(key)):
        return
    text = shorten(f"My earlier answer to you:\n{answer.text}", MESSAGE_LIMIT)
    message = await interaction.followup.send(text, ephemeral=True, wait=True)
    interaction.client.undelivered.pop(key, None)
    if answer.files:
        try:
            await uploads.attach(interaction, answer.files, message)
        except SEND_ERRORS:
            await interaction.followup.send(NO_UPLOAD, ephemeral=True)
