"""An interaction, which is one use of a command, button or menu, and how its handler reaches the referee."""

import asyncio
from collections.abc import Callable, MutableMapping, Sequence
from typing import Any, NamedTuple, cast

import discord

from bot.referee.action_context import ActionContext
from bot.referee.committing import Request
from bot.referee.match import Match
from bot.referee.service import Referee


class UndeliveredReply(NamedTuple):
    text: str
    files: Sequence[discord.File]


class RefereeClient(discord.AutoShardedClient):
    """The parts of the client that handlers use."""

    referee: Referee
    undelivered: MutableMapping[tuple[int, int], UndeliveredReply]  # by channel and player
    answering: set[asyncio.Task[None]]  # a task for each interaction that is being answered
    previews: dict[tuple[int, int], asyncio.Task[discord.File]]  # those being drawn, by channel and player
    stopping = False


Interaction = discord.Interaction[RefereeClient]


def payload(interaction: Interaction) -> dict[str, Any]:
    """The interaction's data, as Discord sent it."""
    return cast(dict[str, Any], interaction.data)


def picked(interaction: Interaction) -> str:
    """The value that was chosen from a menu."""
    value: str = payload(interaction)["values"][0]
    return value


def request(interaction: Interaction, what: str, match_id: int | None = None) -> Request:
    """Who is asking the referee for `what`, and where."""
    return Request(interaction.channel_id or 0, what, interaction.user.id, interaction.id, match_id)


async def current_match(interaction: Interaction, match_id: int | None = None) -> Match:
    """This channel's game. A button gives its `match_id`, and is refused if the channel has moved on to another."""
    return await interaction.client.referee.match(interaction.channel_id or 0, match_id)


async def act[Result](
    interaction: Interaction, what: str, action: Callable[[ActionContext], Result], match_id: int | None = None
) -> tuple[Match, Result]:
    """Have the referee run an action on this channel's game. Returns the changed game and the action's result."""
    return await interaction.client.referee.act(request(interaction, what, match_id), action)
