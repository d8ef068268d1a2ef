"""`/game delete`: its question and its button."""

from contextlib import suppress

from bot.chat.components import widgets
from bot.chat.components.custom_id import CustomId
from bot.chat.failures import SEND_ERRORS
from bot.chat.interaction import Interaction
from bot.chat.replies.reply import Reply
from bot.core.errors import Stale
from bot.core.text import escape
from bot.referee.match import Match
from bot.referee.retention import deleting
from bot.storage import servers


def _asker(interaction: Interaction, match: Match) -> deleting.Asker:
    """Who asks, with their right to delete. For another channel's game, this channel's permissions do not count."""
    here = match.channel == interaction.channel_id
    return deleting.Asker(
        interaction.user.id, interaction.permissions.manage_channels if here else interaction.permissions.manage_guild
    )


def _is_within_reach(interaction: Interaction, game: servers.ListedGame) -> bool:
    """Whether a button pressed here can be for this game. A database that is put back uses its ids again."""
    return game.guild == interaction.guild_id and (game.channel_deleted or game.channel == interaction.channel_id)


async def ask(interaction: Interaction, match: Match) -> Reply:
    question = await deleting.question(interaction.client.referee, match, _asker(interaction, match))
    return widgets.question(question, "Delete the game", CustomId("delete", match.id, match.info.wait_number))


async def confirm(interaction: Interaction, custom_id: CustomId) -> Reply:
    referee = interaction.client.referee
    listed = await servers.game(referee.database, custom_id.match)
    if listed is None or not _is_within_reach(interaction, listed):
        raise Stale("That game has already been moved or deleted.")
    match = await referee.stored(listed.id)
    name = escape(match.status.name)
    if await deleting.delete(referee, match, _asker(interaction, match), custom_id.wait):
        return Reply(f"The channel has been asked. **{name}** is kept until another of its players agrees.")
    if not listed.channel_deleted:
        # Sent from here, since the outbox holds only the posts of games that exist.
        channel = interaction.client.get_partial_messageable(listed.channel)
        with suppress(*SEND_ERRORS):
            await channel.send(f"🗑️ <@{interaction.user.id}> has deleted **{name}**.", nonce=interaction.id)
            if listed.board:
                await channel.get_partial_message(listed.board).delete()
    return Reply(f"**{name}** is deleted.")
