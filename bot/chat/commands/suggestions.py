"""Autocomplete that several commands share."""

from bot.chat.autocomplete import suggesting
from bot.chat.base import Call, game_here
from bot.referee.drafting import completions
from bot.referee.records import archive

EARLIER_GAME = "An earlier game of this channel, by its number in /game list"


@suggesting
async def sides(call: Call, typed: str) -> list[tuple[str, str]]:
    """Those of the command's `game`, if it has one."""
    match = await archive.game(call.client.referee, call.channel_id or 0, call.namespace.game)
    return [(side, side) for side in match.status.sides if typed.casefold() in side.casefold()]


@suggesting
async def units(call: Call, typed: str) -> list[tuple[str, str]]:
    return completions.units_like(await game_here(call), typed)


@suggesting
async def games(call: Call, typed: str) -> list[tuple[str, str]]:
    return await archive.games_like(call.client.referee, call.channel_id or 0, typed)
