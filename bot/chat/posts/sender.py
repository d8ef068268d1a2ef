"""Making one post in a channel, or bringing its board up to date."""

from contextlib import suppress
from typing import Any

import discord

from bot.chat import uploads
from bot.chat.components import widgets
from bot.chat.failures import SEND_ERRORS, TOO_MANY_EDITS, UNKNOWN_MESSAGE
from bot.chat.files import picture_file, report_files, text_file
from bot.chat.interaction import RefereeClient
from bot.referee.clock.pings import retimed
from bot.referee.posts.post import Post
from bot.storage import outbox
from bot.storage.outbox import Pending

Channel = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel


class Sender:
    def __init__(self, client: RefereeClient, nonce_prefix: str) -> None:
        self._client, self._nonce_prefix = client, nonce_prefix
        # New boards that are not yet on record, as a full disk may leave them, by game and channel.
        self._boards: dict[tuple[int, int], int] = {}

    async def send(self, channel_id: int, pending: Pending, post: Post) -> None:
        """Send one row of the outbox: a direct message, a post in the channel, or a change to the board."""
        if post.direct_to:
            # The channel has been pinged too, so closed direct messages lose nothing.
            with suppress(*SEND_ERRORS):
                direct = await self._client.create_dm(discord.Object(post.direct_to))
                await direct.send(post.text, nonce=self._nonce(pending))
            return
        # An archived thread is not in the cache.
        channel = self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)
        if not isinstance(channel, Channel):
            raise TypeError(f"channel {channel_id} takes no messages")
        if channel.guild.unavailable or not channel.guild.me or not getattr(channel, "parent", True):
            raise ConnectionError("the server has not come back since a reconnection")
        if not pending.post:
            await self._refresh_board(channel, pending, post)
            return
        try:
            message = await self._post(channel, pending, post)
            # The nonce may have brought back an earlier try, with an earlier deadline.
            if post.due and (text := retimed(message.content, post.due.at)) != message.content:
                await message.edit(content=text)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:  # which means that an earlier try arrived, and has been deleted
                raise

    def _nonce(self, pending: Pending) -> str:
        """The value by which Discord knows a retry from a new post.

        A replacement board's comes from the board that it replaces, since a later row may take over a failed try.
        """
        if pending.board and not pending.post:
            return f"{self._nonce_prefix}b{pending.board % 10**15}"
        return f"{self._nonce_prefix}-{pending.id}"

    async def _post(self, channel: Channel, pending: Pending, post: Post) -> discord.Message:
        files: list[discord.File] = []
        may_attach = channel.permissions_for(channel.guild.me).attach_files
        if post.game_report and may_attach:
            referee = self._client.referee
            report = await referee.reports.report(await referee.by_id(channel.id, pending.game), always_queue=True)
            post, files = Post(text=report.text), [*report_files(report)]
        if may_attach:
            if post.scene:
                files.append(await picture_file(channel.guild.id, post.scene))
            if post.attachment:
                files.append(text_file("report.txt", post.attachment))
        view: Any = widgets.controls(pending.game, 0, post.controls)
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user) for user in post.pings]
        return await channel.send(
            post.text,
            files=[await uploads.compressed_to_fit(file, uploads.LIMIT) for file in files],
            view=view,
            allowed_mentions=mentions,
            silent=post.silent,
            nonce=self._nonce(pending),
        )

    async def _refresh_board(self, channel: Channel, pending: Pending, post: Post) -> None:
        """Edit the pinned board or, if that cannot be done, post and pin a new one."""
        current = self._boards.get((pending.game, channel.id), pending.board)
        message = await _edit_board(channel, current, pending.game, post) if current else None
        if message is None:
            message = await self._post(channel, pending, post)
            self._boards[pending.game, channel.id] = message.id
            if message.content != post.text:  # the nonce has brought back an earlier try
                await _edit_board(channel, message.id, pending.game, post)
        if message.id != pending.board:
            await outbox.set_board(self._client.referee.database, pending.game, message.id)
            del self._boards[pending.game, channel.id]
            if pending.board:
                with suppress(*SEND_ERRORS):
                    await channel.get_partial_message(pending.board).delete()
        if not message.pinned and channel.permissions_for(channel.guild.me).pin_messages:
            with suppress(*SEND_ERRORS):  # the channel's pins may be full; the next edit tries again
                await message.pin()


async def _edit_board(channel: Channel, message: int, game: int, post: Post) -> discord.Message | None:
    """Edit a board. Returns None if it has been deleted, or is too old for Discord to take more edits."""
    if isinstance(channel, discord.Thread) and channel.archived:
        await channel.edit(archived=False)
    try:
        return await channel.get_partial_message(message).edit(
            content=post.text,
            view=widgets.controls(game, 0, post.controls),
            allowed_mentions=discord.AllowedMentions.none(),
        )
    except discord.RateLimited:  # this is how too many edits arrive when they come as a 429
        return None
    except discord.HTTPException as error:
        if error.code in (UNKNOWN_MESSAGE, TOO_MANY_EDITS):
            return None
        raise
