"""Autocomplete that several commands share."""

from bot.chat.base import Call, game_here
from bot.chat.replies import suggesting
from bot.referee import completions


@suggesting
async def sides(call: Call, typed: str) -> list[tuple[str, str]]:
    return [(side, side) for side in (await game_here(call)).standing.sides if typed.casefold() in side.casefold()]


@suggesting
async def units(call: Call, typed: str) -> list[tuple[str, str]]:
    return completions.units_like(await game_here(call), typed)
