"""The Yes and No buttons of a proposal, which asks another player's consent."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.components.custom_id import CustomId
from bot.chat.interaction import Interaction, act, current_match, request
from bot.chat.replies.reply import Reply
from bot.referee import consent
from bot.referee.clock import deadlines
from bot.referee.gm_tools import gm, restore_hold, rewind
from bot.referee.match_info import RESUME
from bot.referee.seating import seats

# What a yes runs at once, with the request's arguments. For any other action, the asker gives their command again.
_ACTIONS: dict[str, Callable[..., object]] = {
    "join": seats.join,
    "force": gm.force,
    "deadline": deadlines.set_hours,
    RESUME: restore_hold.resume,
}


async def yes(interaction: Interaction, custom_id: CustomId) -> Reply:
    proposal = consent.find(await current_match(interaction, custom_id.match), custom_id.argument)
    referee, agreeing = (
        interaction.client.referee,
        replace(request(interaction, "yes", custom_id.match), agrees_to=proposal.id),
    )
    if proposal.action == "rewind":
        await rewind.go_back_as_agreed(referee, agreeing, proposal)
    elif proposal.action in _ACTIONS:
        await referee.act(agreeing, partial(_ACTIONS[proposal.action], **proposal.arguments))
    else:
        await referee.act(agreeing, partial(consent.invite_to_repeat, asker=proposal.asker))
    return Reply("You have said yes.")


async def no(interaction: Interaction, custom_id: CustomId) -> Reply:
    action = partial(consent.decline, user=interaction.user.id, number=custom_id.argument)
    await act(interaction, "no", action, custom_id.match)
    return Reply("The request is closed, and nothing has changed.")
