"""The buttons that start a game, force a step, concede and end the game."""

from functools import partial

from bot.chat.components.custom_id import CustomId
from bot.chat.interaction import Interaction, act, current_match
from bot.chat.replies.reply import Reply
from bot.core.text import escape
from bot.referee.gm_tools import gm
from bot.referee.play import player_actions
from bot.referee.seating import lobby


async def start(interaction: Interaction, custom_id: CustomId | None = None) -> Reply:
    match_id = custom_id.match if custom_id else None
    await act(interaction, "start", partial(lobby.start, gm=interaction.user.id), match_id)
    return Reply("The game has started.")


async def force(interaction: Interaction, custom_id: CustomId) -> Reply:
    await act(interaction, "force", partial(gm.force, user=interaction.user.id, wait=custom_id.wait), custom_id.match)
    return Reply("The drafts have run.")


async def concede(interaction: Interaction, custom_id: CustomId) -> Reply:
    match = await current_match(interaction, custom_id.match)
    side = match.status.sides[custom_id.argument]
    action = partial(player_actions.concede, user=interaction.user.id, side=side, wait=custom_id.wait)
    await act(interaction, "concede", action, custom_id.match)
    return Reply(f"**{escape(side)}** has conceded. If that was a slip, the GM can `/gm rewind`.")


async def end(interaction: Interaction, custom_id: CustomId) -> Reply:
    before = await current_match(interaction, custom_id.match)
    manages_channel = interaction.permissions.manage_channels
    action = partial(gm.end, user=interaction.user.id, manages_channel=manages_channel, wait=custom_id.wait)
    await act(interaction, "end", action, custom_id.match)
    if before.info.phase == "lobby":
        return Reply("The game is ended.")
    return Reply("The game is ended. Until another is opened here, `/gm rewind` brings it back.")
