"""`/game delete`: its question and its button."""

from contextlib import suppress

from bot.chat import components
from bot.chat.base import Call
from bot.chat.components import Address
from bot.chat.failures import UNSENT
from bot.chat.replies import Reply
from bot.core.errors import Stale
from bot.core.text import escape
from bot.referee.match import Match
from bot.referee.retention import deleting
from bot.storage import servers


def _asker(call: Call, match: Match) -> deleting.Asker:
    """A deleted channel's game is reached from another channel, whose permissions do not count."""
    here = match.channel == call.channel_id
    return deleting.Asker(call.user.id, call.permissions.manage_channels if here else call.permissions.manage_guild)


async def ask(call: Call, match: Match) -> Reply:
    question = await deleting.question(call.client.referee, match, _asker(call, match))
    return components.question(question, "Delete the game", Address("delete", match.id, match.info.wait_number))


async def confirm(call: Call, at: Address) -> Reply:
    referee = call.client.referee
    listed = await servers.game(referee.database, at.match)
    if listed is None:
        raise Stale("That game has already been moved or deleted.")
    match = await referee.stored(listed.id)
    name = escape(match.status.name)
    if await deleting.delete(referee, match, _asker(call, match), at.wait):
        return Reply(f"The channel has been asked. **{name}** is kept until another of its players agrees.")
    if not listed.channel_deleted:
        # Sent from here, since the outbox holds only the posts of games that exist.
        channel = call.client.get_partial_messageable(listed.channel)
        with suppress(*UNSENT):
            await channel.send(f"🗑️ <@{call.user.id}> has deleted **{name}**.", nonce=call.id)
            if listed.board:
                await channel.get_partial_message(listed.board).delete()
    return Reply(f"**{name}** is deleted.")
