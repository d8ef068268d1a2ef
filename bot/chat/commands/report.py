"""`/game report`."""

from bot.chat.base import Call, game_here
from bot.chat.commands.game import game
from bot.chat.replay import report_files
from bot.chat.replies import Reply, answer


@game.command(description="The result, losses and best units, a replay of the maps, and a page of every turn")
async def report(call: Call) -> None:
    await call.response.defer(ephemeral=True, thinking=True)
    await answer(call, _report(call))


async def _report(call: Call) -> Reply:
    made = await call.client.referee.chronicler.report(await game_here(call))
    return Reply(made.text, more_files=report_files(made))
