"""The Yes and No buttons of a request."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.base import Call, game_here, request
from bot.chat.components import Address
from bot.chat.replies import Reply
from bot.referee import consent
from bot.referee.gm_tools import fair_play, rewind
from bot.referee.seating import seats

# What a yes runs at once, with the request's arguments. For any other action, the asker gives their command again.
_ACTIONS: dict[str, Callable[..., object]] = {
    "join": seats.join,
    "resume": fair_play.resume,
}


async def yes(call: Call, at: Address) -> Reply:
    proposal = consent.find(await game_here(call, at.match), at.number)
    referee, agreeing = call.client.referee, replace(request(call, "yes", at.match), agrees_to=proposal.id)
    if proposal.action == "rewind":
        await rewind.go_back_as_agreed(referee, agreeing, proposal)
    elif proposal.action in _ACTIONS:
        await referee.act(agreeing, partial(_ACTIONS[proposal.action], **proposal.arguments))
    else:
        await referee.act(agreeing, partial(consent.invite_to_repeat, asker=proposal.asker))
    return Reply("You have said yes.")


async def no(call: Call, at: Address) -> Reply:
    action = partial(consent.decline, user=call.user.id, number=at.number)
    await call.client.referee.act(request(call, "no", at.match), action)
    return Reply("The request is closed, and nothing has changed.")
