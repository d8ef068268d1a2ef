"""The `/privacy` command. Its text and buttons are in `handlers/privacy.py`."""

from discord import app_commands

from bot.chat.handlers import privacy
from bot.chat.interaction import Interaction
from bot.chat.replies.answering import answered
from bot.chat.replies.reply import Reply


@app_commands.command(name="privacy", description="See what the bot keeps about you, or have it forget you")
@answered
async def privacy_(interaction: Interaction) -> Reply:
    return await privacy.show(interaction)
