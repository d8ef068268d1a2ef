"""`/game report`."""

from discord import app_commands

from bot.chat.base import Call
from bot.chat.chronicle_files import report_files
from bot.chat.commands import suggestions
from bot.chat.commands.game import game
from bot.chat.replies import Reply, answer
from bot.referee.records import archive


@game.command(description="The result, losses and best units, a replay of the maps, and a page of every turn")
@app_commands.describe(game=suggestions.EARLIER_GAME)
@app_commands.autocomplete(game=suggestions.games)
async def report(call: Call, game: str | None = None) -> None:
    await call.response.defer(ephemeral=True, thinking=True)
    await answer(call, _report(call, game))


async def _report(call: Call, number: str | None) -> Reply:
    referee = call.client.referee
    made = await referee.chronicler.report(await archive.game(referee, call.channel_id or 0, number))
    return Reply(made.text, files=report_files(made))
