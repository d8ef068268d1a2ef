"""`/game report`: a game's result, replay and web page."""

from discord import app_commands

from bot.chat.commands import suggestions
from bot.chat.commands.game import game
from bot.chat.files import report_files
from bot.chat.interaction import Interaction
from bot.chat.replies.answering import answer
from bot.chat.replies.reply import Reply
from bot.referee.records import game_lists


@game.command(description="The result, losses and best units, a replay of the maps, and a page of every turn")
@app_commands.describe(game=suggestions.EARLIER_GAME)
@app_commands.autocomplete(game=suggestions.games)
async def report(interaction: Interaction, game: str | None = None) -> None:
    await interaction.response.defer(ephemeral=True, thinking=True)
    await answer(interaction, _report(interaction, game))


async def _report(interaction: Interaction, number: str | None) -> Reply:
    referee = interaction.client.referee
    game_report = await referee.reports.report(await game_lists.by_number(referee, interaction.channel_id or 0, number))
    return Reply(game_report.text, files=report_files(game_report))
