"""`/privacy`."""

from discord import app_commands

from bot.chat import privacy
from bot.chat.base import Call
from bot.chat.replies import Reply, answered


@app_commands.command(name="privacy", description="See what the bot keeps about you, or have it forget you")
@answered
async def privacy_(call: Call) -> Reply:
    return await privacy.show(call)
