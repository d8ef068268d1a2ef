"""The client as handlers see it."""

import asyncio
from collections.abc import MutableMapping, Sequence
from typing import NamedTuple

import discord

from bot.referee.committing import Request
from bot.referee.match import Match
from bot.referee.service import Referee


class UndeliveredReply(NamedTuple):
    text: str
    files: Sequence[discord.File]


class RefereeClient(discord.AutoShardedClient):
    referee: Referee
    undelivered: MutableMapping[tuple[int, int], UndeliveredReply]  # undelivered answers, by channel and player
    answering: set[asyncio.Task[None]]  # interactions that are being answered
    stopping = False


Interaction = discord.Interaction[RefereeClient]


def request(interaction: Interaction, what: str, match: int | None = None) -> Request:
    return Request(interaction.channel_id or 0, what, interaction.user.id, interaction.id, match)


async def current_match(interaction: Interaction, match: int | None = None) -> Match:
    return await interaction.client.referee.match(interaction.channel_id or 0, match)
