"""The client as handlers see it."""

import discord

from bot.referee.match import Match
from bot.referee.service import Referee, Request


class RefereeClient(discord.Client):
    referee: Referee


Call = discord.Interaction[RefereeClient]


def request(call: Call, what: str, match: int | None = None) -> Request:
    return Request(call.channel_id or 0, what, call.user.id, call.id, match)


async def game_here(call: Call, match: int | None = None) -> Match:
    return await call.client.referee.match(call.channel_id or 0, match)
