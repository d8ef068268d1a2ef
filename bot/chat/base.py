"""The client as handlers see it."""

import asyncio
from collections.abc import MutableMapping, Sequence
from typing import NamedTuple

import discord

from bot.referee.committing import Request
from bot.referee.match import Match
from bot.referee.service import Referee


class KeptAnswer(NamedTuple):
    text: str
    files: Sequence[discord.File]


class RefereeClient(discord.AutoShardedClient):
    referee: Referee
    unheard: MutableMapping[tuple[int, int], KeptAnswer]  # undelivered answers, by channel and player
    in_hand: set[asyncio.Task[None]]  # interactions that are being answered
    stopping = False


Call = discord.Interaction[RefereeClient]


def request(call: Call, what: str, match: int | None = None) -> Request:
    return Request(call.channel_id or 0, what, call.user.id, call.id, match)


async def game_here(call: Call, match: int | None = None) -> Match:
    return await call.client.referee.match(call.channel_id or 0, match)
