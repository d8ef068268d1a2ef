"""Autocomplete that several commands share."""

from bot.chat.commands.autocomplete import suggesting
from bot.chat.interaction import Interaction, current_match
from bot.referee.drafting import completions
from bot.referee.records import game_lists

EARLIER_GAME = "An earlier game of this channel, by its number in /game list"


@suggesting
async def sides(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    """The sides of this channel's game, or of the earlier one that the command's `game` names."""
    match = await game_lists.by_number(
        interaction.client.referee, interaction.channel_id or 0, interaction.namespace.game
    )
    return [(side, side) for side in match.status.sides if typed.casefold() in side.casefold()]


@suggesting
async def units(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    match = await current_match(interaction)
    return completions.units_like(match, match.viewer(interaction.user.id), typed)


@suggesting
async def games(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    return await game_lists.games_like(interaction.client.referee, interaction.channel_id or 0, typed)
